"""The three steps. Each decision changes its author's own network, alone and at once."""

import uuid
from collections.abc import Callable
from typing import Any

from django.db import transaction

from annotation.models import Answer, Incident, Network, NetworkKind, Pair, PairCoverage
from incidentweave.errors import InputError
from workspace.collections import find_passage_id
from workspace.models import Collection, Member
from workspace.roles import Right


@transaction.atomic
def decide(
    *, member: Member, collection: Collection, kind: str, key: str = "", **details: Any
) -> bool:
    """Apply a decision and add it to the history. Returns False if `key` was applied before."""
    member.require(Right.ANNOTATE)
    network, _ = collection.networks.select_for_update().get_or_create(
        collection=collection,
        author=member.user,
        defaults={
            "kind": NetworkKind.PERSON,
            "name": member.user.username,
            "pair_coverage": PairCoverage.LISTED,
        },
    )
    if key and network.decisions.filter(key=key).exists():
        return False
    _STEPS[kind](network, **details)
    network.decisions.create(key=key or uuid.uuid4().hex, content={"kind": kind, **details})
    return True


def _judge(network: Network, *, passage: str, answer: str, remove_links: bool = False) -> None:
    """Step 1. A passage that is no longer on subject leaves its incident."""
    passage_id = find_passage_id(network.collection, passage)
    judgement, created = network.judgements.get_or_create(
        passage_id=passage_id, defaults={"answer": answer}
    )
    if not created and judgement.answer != answer:
        network.judgements.filter(pk=judgement.pk).update(answer=answer, incident=None)
        _drop_if_empty(network, judgement.incident_id, remove_links)


def _group(network: Network, *, passage: str, incident: str, remove_links: bool = False) -> None:
    """Step 2. An incident id that is new starts an incident."""
    passage_id = find_passage_id(network.collection, passage)
    judgement = network.judgements.filter(passage_id=passage_id, answer=Answer.YES).first()
    if judgement is None:
        raise InputError(f"passage {passage!r} is not marked as on subject, so it has no incident")
    home, _ = network.incidents.get_or_create(key=incident)
    network.judgements.filter(pk=judgement.pk).update(incident=home)
    _drop_if_empty(network, judgement.incident_id, remove_links)


def _name(network: Network, *, incident: str, label: str) -> None:
    network.incidents.filter(pk=_find_incident(network, incident).pk).update(label=label)


def _link(
    network: Network, *, source: str, target: str, linked: bool, type: str | None = None
) -> None:
    """Step 3. It replaces any earlier decision on the pair."""
    if source == target:
        raise InputError("an incident cannot be linked to itself")
    if type and not linked:
        raise InputError("a pair with no link has no type")
    ends = _find_incident(network, source).pk, _find_incident(network, target).pk
    pair = Pair.between(*ends, linked=linked, network=network, type=type or "")
    Pair.objects.filter(first_id=pair.first_id, second_id=pair.second_id).delete()
    pair.save()


def _find_incident(network: Network, key: str) -> Incident:
    if incident := network.incidents.filter(key=key).first():
        return incident
    raise InputError(f"unknown incident {key!r}")


def _drop_if_empty(network: Network, incident_id: int | None, remove_links: bool) -> None:
    if incident_id is None or network.judgements.filter(incident_id=incident_id).exists():
        return
    pairs = Pair.objects.touching(incident_id)
    if not remove_links and pairs.links().exists():
        raise InputError(
            "it would empty an incident that has links, and removing them was not confirmed"
        )
    pairs.delete()
    network.incidents.filter(pk=incident_id).delete()


_STEPS: dict[str, Callable[..., None]] = {
    "judge": _judge,
    "group": _group,
    "name": _name,
    "link": _link,
}
DECISION_KINDS = list(_STEPS)
