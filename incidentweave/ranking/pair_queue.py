"""Step 3: every pair of incidents, the likeliest to be linked first.

Three signs count equally, and nothing is trained: the two are told close together in articles,
their words are alike on the whole, and some passage of one is much like some passage of the other.
Cost: the square of the passages in time, and of the incidents in memory.
"""

import numpy as np
from scipy import sparse

from incidentweave.incidents.pairs import Pairs
from incidentweave.incidents.weave.reading import Reading
from incidentweave.matrices import Labels, membership
from incidentweave.text.weights import to_unit_length

_REACH = 30  # passages


def pair_queue(reading: Reading, labels: Labels) -> Pairs:
    """`labels` numbers each row's incident, with no gaps. There must be two incidents or more."""
    members = membership(labels)
    first, second = pairs = np.triu_indices(members.shape[0], 1)
    wholes = to_unit_length(members @ reading.terms)
    signs = [
        np.log1p(_told_together(reading, labels)[pairs]),
        (wholes @ wholes.T).toarray()[pairs],
        _best_match(reading.terms, members)[pairs],
    ]
    scores = np.sum([sign / (sign.std() or 1) for sign in signs], axis=0)
    order = np.argsort(-scores, kind="stable")
    return first[order], second[order]


def _told_together(reading: Reading, labels: Labels) -> np.ndarray:
    """Each two passages of one article count for one over the distance between them."""
    totals = np.zeros((labels.max() + 1,) * 2)
    for gap in range(1, _REACH + 1):
        same_article = reading.article[gap:] == reading.article[:-gap]
        distances = reading.rows[gap:] - reading.rows[:-gap]
        np.add.at(totals, (labels[:-gap], labels[gap:]), same_article / distances)
    return totals + totals.T


def _best_match(terms: sparse.csr_array, members: sparse.csr_array) -> np.ndarray:
    by_incident = terms[members.indices]
    columns, starts = by_incident.T.tocsr(), members.indptr[:-1]
    best = (
        (by_incident[start:end] @ columns).max(axis=0).toarray().ravel()
        for start, end in zip(starts, members.indptr[1:], strict=True)
    )
    return np.array([np.maximum.reduceat(row, starts) for row in best])
