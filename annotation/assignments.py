"""Share collections out among people."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from annotation.assisted import runs_of
from annotation.models import Assignment
from incidentweave.errors import InputError
from workspace.access import collections_of
from workspace.locks import lock
from workspace.models import Collection, Member
from workspace.projects import members_of
from workspace.roles import Right

T = TypeVar("T")


def assignments_of(member: Member) -> QuerySet[Assignment]:
    """Everyone's for those who review, and else one's own."""
    if member.has(Right.REVIEW):
        return Assignment.objects.filter(member__project=member.project)
    member.require(Right.ANNOTATE)
    return member.assignments.all()


def assignable(member: Member) -> list[Member]:
    return [each for each in members_of(member) if each.has(Right.ANNOTATE)]


@transaction.atomic
def assign(
    *,
    member: Member,
    collections: Sequence[int],
    members: Sequence[int],
    overlap: int = 2,
    overlap_share: int = 100,
    assisted: bool = False,
) -> list[Assignment]:
    """Give `overlap_share` percent of the collections to `overlap` people, and the rest to one.

    Whoever has a collection already counts. Each goes to those with the fewest passages so far,
    and among equals, to those who have shared the least with its other coders.
    """
    member.require(Right.MANAGE)
    lock(member.project)
    people = _chosen({each.pk: each for each in assignable(member)}, members, "annotating member")
    chosen = _chosen(collections_of(member.project).in_bulk(), collections, "collection")
    if overlap > len(people):
        raise InputError(
            f"an overlap of {overlap} needs as many people, and you chose {len(people)}"
        )
    coders: dict[int, set[int]] = {each.pk: set() for each in chosen}
    loads: Counter[int] = Counter()
    for each in assignments_of(member).select_related("collection"):
        coders.setdefault(each.collection_id, set()).add(each.member_id)
        loads[each.member_id] += each.collection.passage_count
    made = []
    for number, collection in enumerate(sorted(chosen, key=lambda each: -each.passage_count)):
        # Spread evenly from the largest collection to the smallest.
        is_shared = number * overlap_share % 100 < overlap_share
        team = coders[collection.pk]
        while len(team) < (overlap if is_shared else 1):
            person = min(
                (each for each in people if each.pk not in team),
                key=lambda x: (
                    loads[x.pk],
                    sum(len(t & team) for t in coders.values() if x.pk in t),
                ),
            )
            team.add(person.pk)
            loads[person.pk] += collection.passage_count
            made.append(_assignment(collection, person, assisted))
    return made


def withdraw_assignment(*, member: Member, assignment_id: int) -> None:
    """The work that was done stays."""
    member.require(Right.MANAGE)
    get_object_or_404(assignments_of(member), pk=assignment_id).delete()


def _chosen(offered: dict[int, T], ids: Sequence[int], what: str) -> list[T]:
    if unknown := set(ids) - offered.keys():
        raise InputError(f"this project has no {what} {min(unknown)}")
    return [offered[pk] for pk in dict.fromkeys(ids)]


def _assignment(collection: Collection, person: Member, assisted: bool) -> Assignment:
    run = runs_of(collection).last() if assisted else None
    if assisted and not run:
        raise InputError(f"“{collection}” has no run to correct; start one on its overview")
    return person.assignments.create(collection=collection, run=run)
