"""Pairs of sparse rows and their dot products, without a matrix of all pairs."""

from collections.abc import Iterable

import numpy as np
from numba import njit
from scipy import sparse

from incidentweave.matrices import SparseParts, sparse_parts
from incidentweave.progress import Progress, silent

Pairs = tuple[np.ndarray, np.ndarray]

_ROWS_PER_REPORT = 2000


def similar_pairs(
    vectors: sparse.csr_array, threshold: float, per_row: int, progress: Progress = silent
) -> tuple[Pairs, np.ndarray]:
    """The (earlier, later) rows whose dot product is above `threshold`, and those products.

    Each row keeps its `per_row` most similar predecessors, so that the number of pairs grows with
    the rows and not with their square.
    """
    count = vectors.shape[0]
    by_row, by_term = sparse_parts(vectors), sparse_parts(vectors.tocsc())
    nearest = np.full((count, per_row), -1)
    products = np.full((count, per_row), float(threshold))
    for start in range(0, count if per_row else 0, _ROWS_PER_REPORT):
        progress(start / count, "Finding likely pairs")
        _find_nearest(by_row, by_term, start, start + _ROWS_PER_REPORT, nearest, products)
    later, places = np.nonzero(nearest >= 0)
    earlier = nearest[later, places]
    order = np.lexsort((later, earlier))
    return (earlier[order], later[order]), products[later, places][order]


def strongest_predecessors(strengths: np.ndarray, per_row: int) -> Pairs:
    """As `similar_pairs` above 0, from a matrix with a row for each later one."""
    before = np.tril(strengths, -1)
    nearest = np.argsort(-before, axis=1, kind="stable")[:, :per_row]
    is_kept = np.zeros(before.shape, dtype=bool)
    np.put_along_axis(is_kept, nearest, True, axis=1)
    earlier, later = np.nonzero((is_kept & (before > 0)).T)
    return earlier, later


def dot_products(vectors: sparse.csr_array, pairs: Pairs) -> np.ndarray:
    """Quickest when pairs with the same first row come together."""
    first, second = (np.ascontiguousarray(rows, dtype=np.intp) for rows in pairs)
    return _dot_products(sparse_parts(vectors), vectors.shape[1], first, second)


def pairs_within(groups: Iterable[np.ndarray]) -> Pairs:
    """Every two rows that share a group, each group's in the order of a condensed matrix."""
    pairs = [group[np.array(np.triu_indices(len(group), 1))] for group in groups]
    first, second = np.hstack([np.empty((2, 0), dtype=np.intp), *pairs])
    return first, second


@njit(cache=True, nogil=True)
def _find_nearest(
    by_row: SparseParts,
    by_term: SparseParts,
    start: int,
    stop: int,
    nearest: np.ndarray,
    best: np.ndarray,
) -> None:
    """Fill rows of `nearest` and `best`, the largest first. Among equals, the earliest stays."""
    row_starts, terms, weights = by_row
    term_starts, rows, postings = by_term
    products = np.zeros(len(nearest))
    for later in range(start, min(stop, len(nearest))):
        for entry in range(row_starts[later], row_starts[later + 1]):
            term = terms[entry]
            for posting in range(term_starts[term], term_starts[term + 1]):
                if rows[posting] >= later:
                    break
                products[rows[posting]] += weights[entry] * postings[posting]
        floor = best[later, -1]
        for earlier in range(later):
            if products[earlier] > floor:
                place = best.shape[1] - 1
                while place and best[later, place - 1] < products[earlier]:
                    best[later, place] = best[later, place - 1]
                    nearest[later, place] = nearest[later, place - 1]
                    place -= 1
                best[later, place], nearest[later, place] = products[earlier], earlier
                floor = best[later, -1]
        products[:later] = 0


@njit(cache=True, nogil=True)
def _dot_products(
    by_row: SparseParts, width: int, first: np.ndarray, second: np.ndarray
) -> np.ndarray:
    starts, columns, weights = by_row
    products = np.zeros(len(first))
    dense = np.zeros(width)
    for pair in range(len(first)):
        row = first[pair]
        if pair == 0 or row != first[pair - 1]:
            for entry in range(starts[row], starts[row + 1]):
                dense[columns[entry]] = weights[entry]
        for entry in range(starts[second[pair]], starts[second[pair] + 1]):
            products[pair] += dense[columns[entry]] * weights[entry]
        if pair + 1 == len(first) or row != first[pair + 1]:
            for entry in range(starts[row], starts[row + 1]):
                dense[columns[entry]] = 0
    return products
