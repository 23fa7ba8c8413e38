"""The order in which steps 2 and 3 offer things, from the text and one's own work alone."""

from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
from django.core.exceptions import PermissionDenied

from annotation.access import own_network
from annotation.articles import articles_of, references_of
from annotation.networks import load_network
from incidentweave.errors import InputError
from incidentweave.text.facts import Facts
from workspace.models import Collection, Member
from workspace.roles import Right

if TYPE_CHECKING:
    from incidentweave.incidents.weave.reading import Reading

MAX_PASSAGES = 20_000
MAX_INCIDENTS = 2000

# The library's ranking modules load numba, so they are imported when first needed.


def rank_incidents(member: Member, collection: Collection) -> dict[str, Any]:
    """For each passage on subject: its mentions, and its pulls to earlier ones, by their number."""
    _require_ranking(member)
    network = own_network(member, collection)
    if not network or not (marked := load_network(network, references_of(collection)).relevant):
        return {"passages": []}
    _require_at_most(len(marked), MAX_PASSAGES, "passages on subject")
    ranking = _pulls(collection, collection.created_at, frozenset(marked))
    collection.networks.filter(pk=network.pk).update(grouping_was_ranked=True)
    return ranking


def rank_pairs(member: Member, collection: Collection) -> dict[str, Any]:
    """All pairs, the likeliest first. `first` and `second` are places in `incidents`."""
    _require_ranking(member)
    network = own_network(member, collection)
    incidents = load_network(network, references_of(collection)).incidents if network else ()
    if not network or len(incidents) < 2:
        return {"incidents": [], "first": [], "second": []}
    groups = tuple(each.passages for each in incidents)
    _require_at_most(sum(map(len, groups)), MAX_PASSAGES, "passages on subject")
    _require_at_most(len(incidents), MAX_INCIDENTS, "incidents")
    first, second = _pair_queue(collection, collection.created_at, groups)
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


# Passages never change. `created_at` tells apart two collections that have had the same id.


@lru_cache(maxsize=2)
def _reading(collection: Collection, created_at: object, marked: frozenset[str]) -> "Reading":
    """The slow part. Once every passage has an incident, step 3 reads the same ones as step 2."""
    from incidentweave.ranking.marked import read_marked

    return read_marked(articles_of(collection), marked)


@lru_cache(maxsize=8)
def _pair_queue(
    collection: Collection, created_at: object, incidents: tuple[tuple[str, ...], ...]
) -> tuple[np.ndarray, np.ndarray]:
    from incidentweave.ranking.pair_queue import pair_queue

    homes = {ref: number for number, passages in enumerate(incidents) for ref in passages}
    reading = _reading(collection, created_at, frozenset(homes))
    return pair_queue(reading, np.array([homes[each.reference] for each in reading.passages]))


@lru_cache(maxsize=8)
def _pulls(collection: Collection, created_at: object, marked: frozenset[str]) -> dict[str, Any]:
    from incidentweave.ranking.neighbours import pulls

    reading = _reading(collection, created_at, marked)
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
