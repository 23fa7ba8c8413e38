"""Where coders differ, worked out afresh from their work and the draft as they are now."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec
import numpy as np

from annotation.adjudication.draft import open_draft, voters
from annotation.adjudication.placing import with_majority_places
from annotation.coders import answers_of, named
from annotation.networks import load_network
from annotation.workbench import workbench_of
from incidentweave.majority import LinkVote, link_votes, place_passages, winning_link
from incidentweave.opinions import bundles
from workspace.models import Collection, Member


@dataclass(frozen=True)
class Standing:
    """A step's queue. Each item is settled, or open as a tie, or stands as the majority has it."""

    step: int
    settled: int
    ties: int
    by_majority: int

    @property
    def total(self) -> int:
        return self.settled + self.ties + self.by_majority


@dataclass(frozen=True)
class VotedPair:
    first: str
    second: str
    votes: list[LinkVote | None]
    majority: LinkVote | None

    @property
    def is_disputed(self) -> bool:
        """A link with no type does not dispute one that has a type."""
        cast = [vote for vote in self.votes if vote]
        return len({x.way for x in cast}) > 1 or len({x.type for x in cast} - {None}) > 1


class Queues:
    def __init__(self, member: Member, collection: Collection) -> None:
        self.draft = open_draft(member, collection)
        self.panel = voters(collection)
        self.stored = load_network(self.draft, self.panel.by_id)
        self.work = with_majority_places(self.panel, self.stored)
        self._numbers = {ref: number for number, ref in enumerate(self.panel.references)}
        judged = self.panel.references if self.work.judged is None else self.work.judged
        self._answered = {*judged, *self.work.unsure}
        self._grouped = {ref for incident in self.work.incidents for ref in incident.passages}

    @cached_property
    def passages(self) -> list[str]:
        """Step 1: a coder differs from the draft, or was unsure, or left a note."""
        answers = zip(*map(answers_of, self.panel.opinions), strict=True)
        relevant = set(self.work.relevant)
        queue = []
        for ref, votes in zip(self.panel.references, answers, strict=True):
            drafted = ("yes" if ref in relevant else "no") if ref in self._answered else "open"
            if set(votes) - {None, drafted} or any(ref in own for own in self.panel.notes):
                queue.append(ref)
        return queue

    @cached_property
    def groups(self) -> list[list[str]]:
        """Step 2: bundles that coders place differently, and any that have no incident."""
        rows = np.sort(np.array([self._numbers[ref] for ref in self.work.relevant], dtype=int))
        placings = place_passages(self.panel.opinions, rows)
        disputed = {row for each in placings if each.support < 1 for row in each.rows}
        found = [each.tolist() for each in bundles(self.panel.opinions, rows)]
        found += [[row] for row in sorted({*rows.tolist()} - {n for each in found for n in each})]
        groups = ((own[0], [self.panel.references[row] for row in own]) for own in sorted(found))
        return [
            refs
            for head, refs in groups
            if head in disputed or not all(ref in self.stored.incident_confidence for ref in refs)
        ]

    @property
    def places(self) -> dict[str, str]:
        """Step 2: the majority's incident for passages with none in the draft. It may be new."""
        grouped = {ref for each in self.stored.incidents for ref in each.passages}
        return {ref: x.id for x in self.work.incidents for ref in x.passages if ref not in grouped}

    @cached_property
    def pairs(self) -> list[VotedPair]:
        """Step 3: every pair of the draft's incidents that some coder compared."""
        incidents = self.work.incidents
        rows = [[self._numbers[ref] for ref in each.passages] for each in incidents]
        return [
            VotedPair(incidents[first].id, incidents[second].id, votes, winning_link(votes))
            for (first, second), votes in sorted(link_votes(self.panel.opinions, rows).items())
        ]

    @cached_property
    def settled_pairs(self) -> set[frozenset[str]]:
        return {frozenset(pair) for pair in self.work.judged_pairs or ()}

    def standings(self) -> list[Standing]:
        """Each item is counted by whether it has any answer, and whether a person gave that."""
        work = self.work
        steps = [
            [(ref in self._answered, ref not in work.label_confidence) for ref in self.passages],
            [
                (self._grouped.issuperset(refs), work.incident_confidence.keys().isdisjoint(refs))
                for refs in self.groups
            ],
            [
                (is_settled or pair.majority is not None, is_settled)
                for pair in self.pairs
                if pair.is_disputed
                for is_settled in [frozenset((pair.first, pair.second)) in self.settled_pairs]
            ],
        ]
        return [
            Standing(
                step,
                settled=items.count((True, True)),
                ties=sum(not has_answer for has_answer, _ in items),
                by_majority=items.count((True, False)),
            )
            for step, items in enumerate(steps, 1)
        ]


def load_adjudication(member: Member, collection: Collection, *, names: bool) -> dict[str, Any]:
    """The draft's workbench with the votes. Hidden names never leave the server."""
    queues = Queues(member, collection)
    panel = queues.panel
    order = named(panel.networks, names=names)
    coders = [
        {
            "name": name,
            "is_assisted": panel.networks[n].is_assisted,
            "answers": answers_of(panel.opinions[n]),
            "incidents": panel.opinions[n].homes.tolist(),
            "notes": panel.notes[n],
        }
        for n, name in order.items()
    ]
    pairs = [
        {
            "first": pair.first,
            "second": pair.second,
            "votes": msgspec.to_builtins([pair.votes[n] for n in order]),
            "majority": msgspec.to_builtins(pair.majority),
            "is_disputed": pair.is_disputed,
        }
        for pair in queues.pairs
    ]
    votes = {
        "coders": coders,
        "passages": queues.passages,
        "groups": queues.groups,
        "places": queues.places,
        "pairs": pairs,
    }
    return workbench_of(collection, queues.draft) | {"votes": votes}
