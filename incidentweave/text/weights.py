"""Sparse vectors for texts and names, scaled so that a dot product is a cosine."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count

import numpy as np
from scipy import sparse

from incidentweave.text.tokens import Tokens


def unit_vectors(texts: Iterable[str]) -> sparse.csr_array:
    """Okapi tf times InQuery idf (Feng and Allan, section 5.1). No terms give a row of zeros."""
    vectors = Tokens(texts).term_counts()
    if not vectors.nnz:
        return vectors
    total = vectors.shape[0]
    lengths = vectors.sum(axis=1)
    relative_lengths = np.repeat(lengths / lengths.mean(), np.diff(vectors.indptr))
    tf = vectors.data / (vectors.data + 0.5 + 1.5 * relative_lengths)
    df = np.bincount(vectors.indices)[vectors.indices]
    vectors.data = tf * np.log((total + 0.5) / df) / np.log(total + 1)
    return to_unit_length(vectors)


def to_unit_length(vectors: sparse.csr_array) -> sparse.csr_array:
    scaled = sparse.csr_array(vectors, dtype=np.float64, copy=True)
    scaled.eliminate_zeros()
    scaled.sort_indices()
    scaled.data /= np.repeat(np.sqrt((scaled * scaled).sum(axis=1)), np.diff(scaled.indptr))
    return scaled


def count_items(rows: Iterable[Iterable[Hashable]]) -> sparse.csr_array:
    """A column for each distinct item, holding how often each row has it."""
    numbers: dict[Hashable, int] = defaultdict(count().__next__)
    columns: list[int] = []
    row_ends = [0]
    for items in rows:
        columns += map(numbers.__getitem__, items)
        row_ends.append(len(columns))
    shape = (len(row_ends) - 1, len(numbers))
    counts = sparse.csr_array((np.ones(len(columns)), columns, row_ends), shape=shape)
    counts.sum_duplicates()
    return counts
