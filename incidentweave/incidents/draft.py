"""What every system takes and gives, and how its answer becomes a network."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
from msgspec import Struct

from incidentweave.collection import Collection, Passage
from incidentweave.matrices import Labels, groups_of
from incidentweave.network import Incident, Link, LinkType, Network
from incidentweave.progress import Progress
from incidentweave.text.facts import Facts


class Task(Struct, frozen=True):
    """A system sees only this, so nothing of the gold but `given` can reach it."""

    passages: Sequence[Passage]  # whole articles, in the order of the news stream
    given: np.ndarray | None = None  # the rows that are on subject, when step 1 is given
    seed: int = 0
    model: Any = None  # what the system has learned, if not the shipped model

    @classmethod
    def of(
        cls, collection: Collection, given_relevant: bool, seed: int = 0, model: Any = None
    ) -> "Task":
        passages = list(collection.passages())
        given = None
        if given_relevant and collection.gold:
            relevant = set(collection.gold.relevant)
            given = np.flatnonzero([passage.reference in relevant for passage in passages])
        return cls(passages, given, seed % 2**32, model)

    def on_subject(
        self, chances: np.ndarray, threshold: float
    ) -> tuple[np.ndarray, dict[str, float]]:
        """The rows that a filter keeps, and its confidence in each yes and no."""
        kept = chances > threshold
        confidence = np.where(kept, chances, 1 - chances).round(3).tolist()
        references = (passage.reference for passage in self.passages)
        return np.flatnonzero(kept), dict(zip(references, confidence, strict=True))

    def offered(self) -> list[Passage]:
        """The passages to thread, for a system that has no step 1."""
        return list(self.passages) if self.given is None else self.at(self.given)

    def at(self, rows: np.ndarray) -> list[Passage]:
        return [self.passages[row] for row in rows.tolist()]


class DraftLink(NamedTuple):
    source: int
    target: int
    type: LinkType | None
    confidence: float
    reason: str = ""


def untyped_links(pairs: tuple[np.ndarray, np.ndarray], confidences: np.ndarray) -> list[DraftLink]:
    rows = zip(*(column.tolist() for column in (*pairs, confidences)), strict=True)
    return [DraftLink(source, target, None, confidence) for source, target, confidence in rows]


class Draft(Struct, frozen=True):
    """Arrays have one entry for each of `passages`. Incidents are numbered as they appear."""

    passages: Sequence[Passage]  # those on subject
    incidents: Labels
    links: Sequence[DraftLink] = ()
    topics: Labels | None = None
    facts: Sequence[Facts] | None = None  # if the system has read them already
    incident_confidence: np.ndarray | None = None
    label_confidence: dict[str, float] = {}

    def network(self) -> Network:
        """With no titles or weak links, which scoring does not need."""
        references = [passage.reference for passage in self.passages]
        incidents = tuple(
            Incident(
                id=f"i{number}",
                passages=tuple(references[row] for row in rows.tolist()),
                topic=None if self.topics is None else f"t{self.topics[rows[0]] + 1}",
            )
            for number, rows in enumerate(groups_of(self.incidents), 1)
        )
        links = tuple(
            Link(incidents[source].id, incidents[target].id, kind, round(confidence, 4), reason)
            for source, target, kind, confidence, reason in self.links
        )
        fit = () if self.incident_confidence is None else self.incident_confidence.round(3).tolist()
        return Network(
            relevant=tuple(references),
            incidents=incidents,
            links=links,
            label_confidence=self.label_confidence,
            incident_confidence=dict(zip(references, fit, strict=False)),
        )


class Threader(Protocol):
    """Each system's module has one. It keeps what no parameter changes, so tuning is quick."""

    def __init__(self, task: Task) -> None: ...

    def draft(self, parameters: Any, progress: Progress) -> Draft: ...
