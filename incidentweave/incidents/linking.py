"""Links between clusters whose passages are alike on average."""

import numpy as np
from scipy import sparse

from incidentweave.progress import Progress, silent

_CELLS_PER_BLOCK = 4_000_000


def similar_pairs(
    means: sparse.csr_array, threshold: float, per_cluster: int, progress: Progress = silent
) -> list[tuple[int, int, float]]:
    """Return (earlier, later, similarity) for the rows of `means` that are above `threshold`.

    Each cluster keeps its `per_cluster` most similar predecessors, so that the number of links
    grows with the clusters and not with their square.
    """
    count = means.shape[0]
    by_term = means.T.tocsr()
    block_rows = max(1, _CELLS_PER_BLOCK // max(1, count))
    pairs = []
    for start in range(0, count, block_rows):
        progress(start / count, "Linking incidents")
        for later, row in enumerate((means[start : start + block_rows] @ by_term).toarray(), start):
            above = np.flatnonzero(row[:later] > threshold)
            strongest = above[np.argsort(-row[above], kind="stable")[:per_cluster]]
            pairs += [(earlier, later, float(row[earlier])) for earlier in strongest.tolist()]
    return sorted(pairs)
