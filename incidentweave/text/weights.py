"""Term vectors, weighted as in section 5.1 of Feng and Allan."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np
from scipy import sparse

from incidentweave.text.terms import terms_of


def term_counts(texts: Iterable[str]) -> sparse.csr_array:
    """One row for each text, and one column for each term."""
    vocabulary: dict[str, int] = defaultdict(count().__next__)
    columns: list[int] = []
    row_ends = [0]
    for terms in terms_of(texts):
        columns += map(vocabulary.__getitem__, terms)
        row_ends.append(len(columns))
    shape = (len(row_ends) - 1, len(vocabulary))
    counts = sparse.csr_array((np.ones(len(columns)), columns, row_ends), shape=shape)
    counts.sum_duplicates()
    return counts


def unit_vectors(texts: Iterable[str]) -> sparse.csr_array:
    """Okapi tf times InQuery idf, scaled so that a dot product is a cosine.

    A text with no terms gets a row of zeros.
    """
    vectors = term_counts(texts)
    if not vectors.nnz:
        return vectors
    total = vectors.shape[0]
    rows = np.repeat(np.arange(total), np.diff(vectors.indptr))
    lengths = vectors.sum(axis=1)
    tf = vectors.data / (vectors.data + 0.5 + 1.5 * lengths[rows] / lengths.mean())
    idf = np.log((total + 0.5) / np.bincount(vectors.indices)) / np.log(total + 1)
    weights = tf * idf[vectors.indices]
    vectors.data = weights / np.sqrt(np.bincount(rows, weights**2))[rows]
    return vectors
