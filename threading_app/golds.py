"""A project's collections with gold, which experiments and training work on."""

from collections.abc import Iterable, Sequence

from django.db.models import QuerySet
from msgspec.structs import replace

from annotation.models import Network, NetworkKind
from annotation.networks import load_network
from incidentweave import collection as library
from incidentweave.errors import InputError
from workspace.access import collections_of
from workspace.collections import load_collection
from workspace.models import Collection, Member
from workspace.roles import Right
from workspace.snapshots import snapshot


def collections_with_gold(member: Member) -> QuerySet[Collection]:
    member.require(Right.READ_RESULTS)
    golds = Network.objects.filter(kind=NetworkKind.GOLD, staged_by=None)
    return collections_of(member.project).filter(pk__in=golds.values("collection"))


def latest_golds(member: Member) -> dict[int, Network]:
    """By the id of each collection that has gold, in the order of their names."""
    member.require(Right.READ_RESULTS)
    stored = Network.objects.filter(
        kind=NetworkKind.GOLD, staged_by=None, collection__in=collections_of(member.project)
    )
    in_order = stored.select_related("collection").order_by("collection__name", "id")
    return {each.collection_id: each for each in in_order}


def choose_golds(member: Member, collection_ids: Iterable[int] | None) -> list[Network]:
    """The gold of these collections, or of every one that has some."""
    latest, golds = latest_golds(member), []
    for pk in latest if collection_ids is None else dict.fromkeys(collection_ids):
        if pk not in latest:
            raise InputError(f"this project has no collection {pk} with gold")
        golds.append(latest[pk])
    if not golds:
        raise InputError("there is no collection with gold to work on")
    return golds


@snapshot()  # A collection is deleted in batches, and must not be read halfway through.
def load_with_gold(gold_ids: Sequence[int]) -> list[library.Collection]:
    shown = Network.objects.filter(collection__staged_by=None)
    golds = shown.select_related("collection").in_bulk(gold_ids)
    if len(golds) < len(gold_ids):
        raise InputError("one of the collections has been deleted")
    return [
        replace(load_collection(golds[pk].collection), gold=load_network(golds[pk]))
        for pk in gold_ids
    ]
