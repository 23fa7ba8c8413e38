"""Exact average-link clustering of sparse vectors, in memory that grows with the vectors alone.

The average similarity of two clusters is the dot product of their summed vectors, divided by
their sizes, so no matrix of pairs is needed. Merges are found with a nearest-neighbour chain,
which takes at most 3n neighbour searches, each through an inverted index.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy import sparse

from incidentweave.matrices import Labels, SparseParts, membership, sparse_parts
from incidentweave.progress import Progress, silent

# The index is rebuilt from the cluster sums once this share of its rows has merged or closed.
_REBUILD_AFTER = 0.08
_MIN_ROUND = 200
# A chain only moves on for a gain larger than rounding error, so it can never loop.
_ROUNDING = 1e-12


def average_link(
    vectors: sparse.csr_array, threshold: float, progress: Progress = silent
) -> Labels:
    """Merge clusters of rows while their average dot product is above `threshold` (0 or more).

    Returns each row's cluster. Clusters are numbered in the order of their first rows.
    """
    total = vectors.shape[0]
    sums = sparse.csr_array(vectors, dtype=np.float64)
    sizes = np.ones(total)
    first_rows = np.arange(total)  # of each open cluster: one that may still merge
    labels = np.arange(total)
    chain = np.empty(0, dtype=np.intp)
    reached_by = np.empty(0)
    while len(sizes):
        progress(1 - len(sizes) / total, "Grouping passages")
        budget = max(_MIN_ROUND, int(_REBUILD_AFTER * len(sizes)))
        roots, closed, chain, reached_by = _follow_chain(
            sparse_parts(sums),
            sparse_parts(sums.tocsc()),
            sizes,
            chain,
            reached_by,
            float(threshold),
            budget,
        )
        relabel = np.arange(total)
        relabel[first_rows] = first_rows[roots]
        labels = relabel[labels]
        kept = np.flatnonzero((roots == np.arange(len(roots))) & ~closed)
        members = membership(roots)[kept]
        sums, sizes, first_rows = members @ sums, members @ sizes, first_rows[kept]
        chain = np.searchsorted(kept, chain)
    return np.unique(labels, return_inverse=True)[1]


@njit(cache=True, nogil=True)
def _follow_chain(
    by_row: SparseParts,
    by_term: SparseParts,
    row_sizes: NDArray[np.float64],
    chain_so_far: Labels,
    reached_so_far: NDArray[np.float64],
    threshold: float,
    budget: int,
) -> tuple[Labels, NDArray[np.bool_], Labels, NDArray[np.float64]]:
    """Merge or close up to `budget` clusters. A cluster is known by its first row, its root.

    Returns each row's root, which roots are closed, and the state of the chain.
    """
    count = len(row_sizes)
    roots = np.arange(count)
    next_row = np.full(count, -1)  # each cluster's rows, as a linked list from its root
    closed = np.zeros(count, dtype=np.bool_)
    sizes = row_sizes.copy()
    scale = 1 / sizes  # 0 once a row is no longer the root of an open cluster
    absorbed = np.empty(budget, dtype=np.intp)
    products = np.zeros(count)
    query = np.zeros(len(by_term[0]) - 1)

    chain = np.empty(count, dtype=np.intp)
    reached_by = np.empty(count)  # each member's similarity to the one before it
    depth = len(chain_so_far)
    for place in range(depth):
        chain[place], reached_by[place] = chain_so_far[place], reached_so_far[place]

    merges = finished = start = 0
    while finished < min(budget, count):
        if depth == 0:
            while scale[start] == 0:
                start += 1
            chain[0], reached_by[0], depth = start, threshold, 1
        top = chain[depth - 1]
        _dot_with_rows(top, next_row, by_row, by_term, query, products)
        for place in range(merges):
            products[roots[absorbed[place]]] += products[absorbed[place]]
        products[top] = 0
        nearest, best = _take_largest(products, scale)
        similarity = best / sizes[top]

        if similarity > reached_by[depth - 1] + _ROUNDING:
            chain[depth], reached_by[depth] = nearest, similarity
            depth += 1
            continue
        if depth == 1:
            # Merging elsewhere never raises an average, so this cluster is final.
            closed[top], scale[top], depth = True, 0, 0
        else:
            root, other = min(top, chain[depth - 2]), max(top, chain[depth - 2])
            last = row = other
            while row != -1:
                roots[row], last, row = root, row, next_row[row]
            next_row[last], next_row[root] = next_row[root], other
            sizes[root] += sizes[other]
            scale[root], scale[other] = 1 / sizes[root], 0
            absorbed[merges] = other
            merges += 1
            depth -= 2
        finished += 1
    return roots, closed, chain[:depth], reached_by[:depth]


@njit(cache=True, nogil=True)
def _dot_with_rows(
    root: int,
    next_row: Labels,
    by_row: SparseParts,
    by_term: SparseParts,
    query: NDArray[np.float64],
    products: NDArray[np.float64],
) -> None:
    """Add to `products` the dot product of a cluster's sum with every row. `query` is scratch."""
    row_starts, terms, weights = by_row
    term_starts, rows, postings = by_term
    row = root
    while row != -1:
        for entry in range(row_starts[row], row_starts[row + 1]):
            query[terms[entry]] += weights[entry]
        row = next_row[row]
    row = root
    while row != -1:
        for entry in range(row_starts[row], row_starts[row + 1]):
            term = terms[entry]
            weight, query[term] = query[term], 0
            if weight != 0:
                for posting in range(term_starts[term], term_starts[term + 1]):
                    products[rows[posting]] += weight * postings[posting]
        row = next_row[row]


@njit(cache=True, nogil=True)
def _take_largest(products: NDArray[np.float64], scale: NDArray[np.float64]) -> tuple[int, float]:
    """Find the largest scaled product, and clear them all for the next search."""
    nearest, best = -1, 0.0
    for row in range(len(products)):
        value = products[row] * scale[row]
        if value > best:
            nearest, best = row, value
    products[:] = 0
    return nearest, best
