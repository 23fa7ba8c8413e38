"""The order in which steps 2 and 3 offer things, from the text and one's own work alone."""

from functools import lru_cache
from typing import Any

import numpy as np
from django.core.exceptions import PermissionDenied

from annotation.access import own_network
from annotation.networks import load_network
from incidentweave.errors import InputError
from incidentweave.text.facts import Facts
from workspace.collections import load_collection
from workspace.models import Collection, Member
from workspace.roles import Right

MAX_PASSAGES = 20_000
MAX_INCIDENTS = 2000

# The library's ranking modules load numba, so they are imported when first needed.


def rank_incidents(member: Member, collection: Collection) -> dict[str, Any]:
    """For each passage on subject: its mentions, and its pulls to earlier ones, by their number."""
    _require_ranking(member)
    network = own_network(member, collection)
    if not network or not (marked := load_network(network).relevant):
        return {"passages": []}
    _require_at_most(len(marked), MAX_PASSAGES, "passages on subject")
    ranking = _pulls(collection, collection.created_at, marked)
    collection.networks.filter(pk=network.pk).update(grouping_was_ranked=True)
    return ranking


def rank_pairs(member: Member, collection: Collection) -> dict[str, Any]:
    """All pairs, the likeliest first. `first` and `second` are places in `incidents`."""
    from incidentweave.ranking.marked import read_marked
    from incidentweave.ranking.pair_queue import pair_queue

    _require_ranking(member)
    network = own_network(member, collection)
    if not network or len(incidents := load_network(network).incidents) < 2:
        return {"incidents": [], "first": [], "second": []}
    homes = {ref: number for number, each in enumerate(incidents) for ref in each.passages}
    _require_at_most(len(homes), MAX_PASSAGES, "passages on subject")
    _require_at_most(len(incidents), MAX_INCIDENTS, "incidents")
    reading = read_marked(load_collection(collection), homes)
    first, second = pair_queue(reading, np.array([homes[p.reference] for p in reading.passages]))
    collection.networks.filter(pk=network.pk).update(linking_was_ranked=True)
    return {
        "incidents": [each.id for each in incidents],
        "first": first.tolist(),
        "second": second.tolist(),
    }


def _require_ranking(member: Member) -> None:
    member.require(Right.ANNOTATE)
    if not member.project.ranks_candidates:
        raise PermissionDenied("An owner has turned ranking off in this project.")


def _require_at_most(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"ranking takes up to {limit:,} {what}, and you have {count:,}")


@lru_cache(maxsize=8)
def _pulls(collection: Collection, created_at: object, marked: tuple[str, ...]) -> dict[str, Any]:
    """Passages never change. `created_at` tells apart two collections that have had the same id."""
    from incidentweave.ranking.marked import read_marked
    from incidentweave.ranking.neighbours import pulls

    reading = read_marked(load_collection(collection), set(marked))
    (earlier, later), logits = pulls(reading)
    order = np.argsort(later, kind="stable")
    ends = np.searchsorted(later[order], np.arange(1, len(reading)))
    return {
        "passages": [
            {
                "passage": passage.reference,
                "mentions": _mentions(facts),
                "earlier": earlier[own].tolist(),
                "log_odds": logits[own].astype(float).round(2).tolist(),
            }
            for passage, facts, own in zip(
                reading.passages, reading.facts, np.split(order, ends), strict=True
            )
        ]
    }


def _mentions(facts: Facts) -> list[tuple[str, str, str]]:
    """Each one's kind, its words, and what it has in common with others that mean the same."""
    return [
        *(("name", name, name.split()[-1].casefold()) for name in facts.characters),
        *(("place", name, name.casefold()) for name in facts.places),
        *(
            ("date", stamp.text, stamp.period.isoformat())
            for stamp in facts.time_stamps
            if stamp.period
        ),
    ]
