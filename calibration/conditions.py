"""The ways in which a study shows a collection. Each is a copy, made when it is added."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from msgspec.structs import replace

from annotation.access import count_withheld, networks_open_to, visible_gold, visible_networks
from annotation.models import Network, NetworkKind
from annotation.networks import load_network
from calibration.models import Condition, ConditionKind, Part, Question
from calibration.studies import require_draft
from incidentweave.errors import InputError, located_in
from incidentweave.measures.network_scores import score
from incidentweave.storyline import Entry, Storyline
from incidentweave.studies.degrading import TOLERANCE, degrade
from incidentweave.studies.material import as_shown, is_answerable
from threading_app.models import Storyline as StoredStoryline
from threading_app.storylines.access import storylines_open_to, visible_storylines
from threading_app.storylines.storage import load_storyline
from workspace.models import Collection, Member

MAX_CONDITIONS = 20


def offers_for(member: Member, parts: Sequence[Part]) -> dict[Part, dict[str, list[Any]]]:
    """The "networks" and "storylines" that can be added to each part."""
    part_of = {part.collection_id: part for part in parts if part.collection_id}
    stored: dict[str, QuerySet[Any]] = {
        "networks": Network.objects.filter(networks_open_to(member)),
        "storylines": StoredStoryline.objects.filter(storylines_open_to(member), is_finished=True),
    }
    offers: dict[Part, dict[str, list[Any]]] = {x: {kind: [] for kind in stored} for x in parts}
    for kind, rows in stored.items():
        for each in rows.filter(collection__in=part_of).only("name", "collection"):
            offers[part_of[each.collection_id]][kind].append(each)
    return offers


def add_degraded(*, member: Member, part: Part, targets: Iterable[float]) -> list[Condition]:
    """One that misses its target is added too, under the similarity that it did reach."""
    require_draft(member, part.study)
    if not (gold := visible_gold(member, _collection(part))):
        raise InputError(f"{part} has no gold to degrade")
    source = replace(part.source, gold=load_network(gold))
    added = []
    for target in dict.fromkeys(targets):
        with located_in(part.name):
            degraded = degrade(source, target, part.study.seed)
            content = as_shown(source, degraded.network)
        name = f"Gold at {100 * target:g}%"
        found = {"target": target, "similarity": degraded.similarity}
        added.append(_add(member, part, ConditionKind.DEGRADED, name, content, **found))
    return added


def add_network(*, member: Member, part: Part, network_id: int) -> Condition:
    collection = _collection(part)
    if not (stored := visible_networks(member, collection).filter(pk=network_id).first()):
        raise InputError(f"{part} has no network {network_id}")
    network, gold = load_network(stored), visible_gold(member, collection)
    return _add(
        member,
        part,
        ConditionKind.NETWORK,
        stored.name,
        as_shown(part.source, network),
        similarity=gold and score(load_network(gold), network).sq_sim,
        is_personal=stored.kind == NetworkKind.PERSON,
    )


def add_storyline(*, member: Member, part: Part, storyline_id: int) -> Condition:
    offered = visible_storylines(member, _collection(part)).filter(is_finished=True)
    if not (stored := offered.filter(pk=storyline_id).first()):
        raise InputError(f"{part} has no finished storyline {storyline_id}")
    entries = sorted(load_storyline(stored).entries, key=lambda entry: entry.date)
    content = Storyline(tuple(Entry(e.date, e.text, e.end, e.passages) for e in entries))
    return _add(member, part, ConditionKind.STORYLINE, f"Storyline: {stored}"[:250], content)


@transaction.atomic
def remove_condition(*, member: Member, condition: Condition) -> None:
    require_draft(member, condition.part.study)
    if condition.kind == ConditionKind.ARTICLES:
        raise InputError("the articles stay, because the other conditions are compared with them")
    condition.delete()


def missed_its_target(condition: Condition) -> bool:
    target, reached = condition.target, condition.similarity
    return target is not None and reached is not None and abs(target - reached) > TOLERANCE


def upper_bound(condition: Condition, questions: Sequence[Question]) -> int:
    """How many questions can be answered from what is shown."""
    shown, texts = list(condition.material.texts()), condition.part.texts
    return sum(
        is_answerable(shown, each.accepted, {ref: texts[ref] for ref in each.passages})
        for each in questions
    )


def require_sight_of(member: Member, condition: Condition) -> None:
    collection = condition.part.collection
    if condition.is_personal and collection and count_withheld(member, collection):
        raise PermissionDenied(
            f"This is a person's work. Choose “Show their work” on {collection} first."
        )


def _collection(part: Part) -> Collection:
    if part.collection is None:
        raise InputError(f"{part} has been deleted from the project, so nothing can be added to it")
    return part.collection


@transaction.atomic
def _add(
    member: Member, part: Part, kind: ConditionKind, name: str, content: object, **more: Any
) -> Condition:
    """It replaces one of the same name."""
    require_draft(member, part.study)
    part.conditions.filter(name=name).exclude(kind=ConditionKind.ARTICLES).delete()
    if part.conditions.count() >= MAX_CONDITIONS:
        raise InputError(f"a collection takes at most {MAX_CONDITIONS} conditions")
    if part.conditions.filter(name=name).exists():
        name = f"{name} ({kind})"
    return part.conditions.create(
        kind=kind, name=name, content=msgspec.to_builtins(content), **more
    )
