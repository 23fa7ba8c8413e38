"""In a running story, reports recall earlier incidents, which lie in other topics."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from incidentweave.incidents.days import days_apart
from incidentweave.incidents.pairs import dot_products, similar_pairs
from incidentweave.incidents.weave.reading import Reading
from incidentweave.matrices import Labels, groups_of, in_order_of_appearance, membership
from incidentweave.text.weights import to_unit_length

_MIN_LIKENESS = 0.22
_SAME_WORDS = 0.6
_CANDIDATES = 5
_MAX_DAYS = 21
_LEAD_REACH = 1
_RECALL_REACH = 8


def gather_recalls(
    reading: Reading, topics: Labels, incidents: Labels, confidence: np.ndarray
) -> tuple[Labels, Labels, np.ndarray]:
    """A remark that retells an earlier incident, and contradicts nothing of it, joins it."""
    if not reading.is_running.any():
        return topics, incidents, confidence
    members = membership(incidents)
    first_rows = members.indices[members.indptr[:-1]]
    terms = to_unit_length(members @ (reading.terms * reading.is_running[:, None]).tocsr())
    pairs, likeness = similar_pairs(terms, _MIN_LIKENESS, _CANDIDATES)
    earlier, later = pairs
    stated, likely = (_spans(days, incidents) for days in (reading.stated, reading.when))
    places = members @ reading.places
    has_place = np.diff(places.indptr) > 0
    is_lead = members @ (reading.position <= _LEAD_REACH) > 0
    published = reading.published[first_rows]
    is_dated = np.isfinite(stated[later, 0])
    fits = np.where(
        is_dated,
        days_apart(stated[later], likely[earlier]) == 0,
        ~is_lead[later] | (likeness > _SAME_WORDS),
    )
    fits &= ~(has_place[earlier] & has_place[later]) | (dot_products(places, pairs) > 0)
    fits &= published[later] - published[earlier] <= _MAX_DAYS
    home, sureness = np.arange(len(first_rows)), np.ones(len(first_rows))
    # In order of time, so a remark that has moved is never a home, and no chain can form.
    for pair in np.lexsort((-likeness, later)).tolist():
        one, other = earlier[pair], later[pair]
        if fits[pair] and home[one] == one and home[other] == other:
            home[other], sureness[other] = one, min(1, likeness[pair])
    moved = home[incidents]
    return (
        in_order_of_appearance(topics[first_rows[moved]]),
        in_order_of_appearance(moved),
        np.where(moved == incidents, confidence, sureness[incidents]),
    )


def recalled_pairs(reading: Reading, incidents: Labels) -> Iterator[tuple[int, int, int]]:
    """An incident, one whose reports go on to recall it, and the number of those reports."""
    counts: Counter[tuple[int, int]] = Counter()
    for rows in groups_of(in_order_of_appearance(reading.article)):
        if reading.is_running[rows[0]] and reading.position[rows[0]] <= _LEAD_REACH:
            lead, *rest = incidents[rows[reading.position[rows] <= _RECALL_REACH]].tolist()
            counts.update((each, lead) for each in dict.fromkeys(rest) if each != lead)
    for (recalled, lead), count in counts.most_common():
        yield recalled, lead, count


def _spans(days: np.ndarray, incidents: Labels) -> np.ndarray:
    """From the first day to the last, of each incident's passages."""
    spans = np.full((incidents.max() + 1, 2), np.nan)
    np.fmin.at(spans[:, 0], incidents, days[:, 0])
    np.fmax.at(spans[:, 1], incidents, days[:, 1])
    return spans
