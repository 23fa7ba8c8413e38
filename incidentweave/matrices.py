"""Rows in groups, and the small operations on sparse matrices that the systems share."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Labels = NDArray[np.intp]  # each row's group
SparseParts = tuple[NDArray[np.uint32], NDArray[np.uint32], NDArray[np.float64]]


def membership(labels: Labels, groups: int | None = None) -> sparse.csr_array:
    """A matrix of ones with a row for each group: `membership(labels) @ vectors` sums them."""
    shape = (labels.max(initial=-1) + 1 if groups is None else groups, len(labels))
    return sparse.csr_array((np.ones(len(labels)), (labels, np.arange(len(labels)))), shape=shape)


def means_of(labels: Labels, vectors: sparse.csr_array) -> sparse.csr_array:
    members = membership(labels)
    return sparse.diags_array(1 / members.sum(axis=1)) @ members @ vectors


def groups_of(labels: Labels) -> list[Labels]:
    """The rows of each group, in order."""
    rows, ends = np.argsort(labels, kind="stable"), np.cumsum(np.bincount(labels)).tolist()
    return [rows[start:end] for start, end in pairwise([0, *ends])]


def in_order_of_appearance(labels: Labels) -> Labels:
    """Number groups from 0, in the order of their first rows."""
    _, first_rows, inverse = np.unique(labels, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first_rows))[inverse]


def sparse_parts(matrix: sparse.csr_array) -> SparseParts:
    # Unsigned indices spare the compiled loops a test for negative ones.
    return matrix.indptr.astype(np.uint32), matrix.indices.astype(np.uint32), matrix.data


def row_numbers(matrix: sparse.csr_array) -> np.ndarray:
    """The row of each stored value."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def values_at(matrix: sparse.csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    if not len(rows):
        return np.zeros(0)
    # Turning it sorts it, which is quicker than `sort_indices`, and lets scipy search and not scan.
    return np.asarray(matrix.tocsc()[rows, columns])


def dot_with_own(rows: sparse.csr_array, table: sparse.csr_array, own: np.ndarray) -> np.ndarray:
    """The dot product of each row `n` with `table[own[n]]`."""
    numbers = row_numbers(rows)
    products = values_at(table, own[numbers], rows.indices) * rows.data
    return np.bincount(numbers, products, rows.shape[0])
