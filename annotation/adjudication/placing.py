"""Where the majority puts the draft's passages that are on subject and have no incident."""

from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from annotation.coders import Panel
from incidentweave import network as library
from incidentweave.majority import counterpart, place_passages


class Place(NamedTuple):
    passages: list[str]
    incident: str
    support: float
    label: str | None  # None unless this starts the incident


def majority_places(
    panel: Panel, incidents: Mapping[str, Sequence[str]], loose: Sequence[str]
) -> Iterator[Place]:
    """The passages of `incidents` are not moved, and those with no majority get no place."""
    numbers = {ref: number for number, ref in enumerate(panel.references)}
    existing = [[numbers[ref] for ref in passages] for passages in incidents.values()]
    rows, keys = np.array(sorted(numbers[ref] for ref in loose), dtype=int), list(incidents)
    for placing in place_passages(panel.opinions, rows, existing):
        if placing.incident is not None:
            passages, label = [panel.references[row] for row in placing.rows], None
            if placing.incident == len(keys):
                keys.append(_new_key(passages[0], incidents))
                label = _label(panel, placing.rows)
            yield Place(passages, keys[placing.incident], placing.support, label)


def with_majority_places(panel: Panel, work: library.Network) -> library.Network:
    """Such as a passage that an adjudicator put on subject, which only one coder has grouped."""
    incidents = {each.id: each for each in work.incidents}
    passages = {key: each.passages for key, each in incidents.items()}
    loose = set(work.relevant).difference(*passages.values())
    confidence = dict(work.incident_confidence)
    for place in majority_places(panel, passages, list(loose)) if loose else ():
        home = incidents.get(place.incident, library.Incident(place.incident, ()))
        joined = replace(home, passages=(*home.passages, *place.passages))
        incidents[home.id] = replace(joined, label=place.label or home.label)
        confidence |= dict.fromkeys(place.passages, place.support)
    return replace(work, incidents=tuple(incidents.values()), incident_confidence=confidence)


def _new_key(first_passage: str, taken: Mapping[str, object]) -> str:
    """The same on every view, since a place may be shown many times before it is stored."""
    key = first_passage
    while (key := f"i-{sha256(key.encode()).hexdigest()[:10]}") in taken:
        pass
    return key


def _label(panel: Panel, rows: list[int]) -> str:
    """A name that a coder gave to these passages."""
    for opinion in panel.opinions:
        home = counterpart(opinion, rows)
        if home is not None and (label := opinion.network.incidents[home].label):
            return label
    return ""
