"""LexRank (Erkan and Radev, 2004), with edges weighted by cosine and no threshold.

The graph is never built: with unit vectors X, a step of the walk is X · (Xᵀ · scores). Time and
memory grow in line with the text.
"""

import numpy as np
from scipy import sparse

from incidentweave.matrices import row_numbers

_DAMPING = 0.85
_TOLERANCE = 1e-6


def lexrank(vectors: sparse.csr_array, groups: np.ndarray | None = None) -> np.ndarray:
    """Each sentence's rank within its group, where 1 is what an even share would give it."""
    if groups is not None:  # with columns of its own, a group has no edge to another
        keys = groups[row_numbers(vectors)].astype(np.int64) * vectors.shape[1] + vectors.indices
        used, columns = np.unique(keys, return_inverse=True)
        shape = vectors.shape[0], len(used)
        vectors = sparse.csr_array((vectors.data, columns, vectors.indptr), shape=shape)
    to_itself = (vectors * vectors).sum(axis=1)

    def along_edges(values: np.ndarray) -> np.ndarray:
        return vectors @ (values @ vectors) - to_itself * values

    scores = np.ones(vectors.shape[0])
    degrees = along_edges(scores)
    shares = np.where(degrees > 1e-9, 1 / np.maximum(degrees, 1e-9), 0)
    while True:
        previous, scores = scores, 1 - _DAMPING + _DAMPING * along_edges(scores * shares)
        if abs(scores - previous).max() < _TOLERANCE:
            return scores
