"""How far each person is with each collection, how fast they go, and where they left off."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Avg, OuterRef, QuerySet, Subquery, Sum
from django.urls import reverse

from annotation.assignments import assignable
from annotation.decisions import STEPS, working_network
from annotation.models import Assignment, Decision, Judgement, Network, NetworkKind, Pair
from annotation.summaries import count_of, with_counts
from workspace.access import collections_of
from workspace.models import Collection, Member
from workspace.roles import Right


@dataclass(frozen=True)
class StepProgress:
    step: int
    done: int
    total: int

    @property
    def title(self) -> str:
        return STEPS[self.step]

    @property
    def noun(self) -> str:
        return "pair" if self.step == 3 else "passage"


@dataclass(frozen=True)
class Task:
    """One person and one collection that they were given, or have started, or both."""

    collection: Collection
    assignment: Assignment | None
    network: Any  # with counts, `last_active` and `last_step`; None until they start

    @property
    def steps(self) -> list[StepProgress]:
        counts = [(0, self.collection.passage_count), (0, 0), (0, 0)]
        if own := self.network:
            counts = [
                (own.checked_answers, self.collection.passage_count),
                (own.checked_places, own.relevant_count),
                (own.checked_pairs, own.incident_count * (own.incident_count - 1) // 2),
            ]
        return [StepProgress(step, *each) for step, each in enumerate(counts, 1)]

    @property
    def is_finished(self) -> bool:
        return bool(self.network and self.network.is_finished)

    @property
    def waiting_run(self) -> Network | None:
        """The run that they were asked to correct, until they start on it."""
        has_started = self.network and self.network.is_assisted
        return self.assignment.run if self.assignment and not has_started else None

    @property
    def last_active(self) -> datetime | None:
        return self.network and (self.network.last_active or self.network.created_at)

    @property
    def urgency(self) -> tuple[bool, float]:
        """Work in hand comes first, the latest first; then the unstarted; then the finished."""
        return self.is_finished, -self.last_active.timestamp() if self.last_active else 0

    @property
    def next_step(self) -> StepProgress:
        """The step of their last decision, or the first after it that has something open."""
        later = self.steps[((self.network and self.network.last_step) or 1) - 1 :]
        return next((each for each in later if each.done < each.total), later[-1])

    @property
    def url(self) -> str:
        if self.waiting_run:
            return self.collection.get_absolute_url()
        return reverse("step", args=[self.collection.pk, self.next_step.step])


@dataclass(frozen=True)
class Person:
    member: Member
    tasks: list[Task]
    pace: list[float | None]  # for each step, the mean seconds that a decision takes
    seconds: float  # spent deciding, in all

    @property
    def minutes(self) -> int:
        return round(self.seconds / 60)


def tasks_of(member: Member, collections: QuerySet[Collection] | None = None) -> list[Task]:
    offered = collections_of(member.project) if collections is None else collections
    given = member.assignments.filter(collection__in=offered).select_related("run")
    assignments = {each.collection_id: each for each in given}
    own = Network.objects.filter(author=member.user, collection__in=offered)
    networks = {each.collection_id: each for each in _with_progress(own)}
    tasks = [
        Task(collection, assignments.get(collection.pk), networks.get(collection.pk))
        for collection in offered.filter(pk__in=[*assignments, *networks]).select_related("project")
    ]
    return sorted(tasks, key=lambda task: task.urgency)


def task_on(member: Member, collection: Collection) -> Task:
    tasks = tasks_of(member, Collection.objects.filter(pk=collection.pk))
    return tasks[0] if tasks else Task(collection, None, None)


def coders_on(member: Member, collection: Collection) -> list[tuple[Member, Task]]:
    member.require(Right.REVIEW)
    tasks = ((each, task_on(each, collection)) for each in assignable(member))
    return [(each, task) for each, task in tasks if task.assignment or task.network]


def team_progress(member: Member) -> list[Person]:
    member.require(Right.REVIEW)
    timed = Decision.objects.filter(
        network__collection__project=member.project, network__kind=NetworkKind.PERSON
    )
    paces: dict[int, dict[int | None, tuple[float | None, float | None]]] = defaultdict(dict)
    rows = timed.values_list("network__author", "step").order_by()
    for user_id, step, mean, total in rows.annotate(Avg("seconds"), Sum("seconds")):
        paces[user_id][step] = mean, total
    return [
        Person(
            member=each,
            tasks=tasks_of(each),
            pace=[paces[each.user_id].get(step, (None, None))[0] for step in (1, 2, 3)],
            seconds=sum(total or 0 for _, total in paces[each.user_id].values()),
        )
        for each in assignable(member)
    ]


@transaction.atomic
def set_finished(*, member: Member, collection: Collection, finished: bool) -> None:
    """Step 3 has no natural end, so a person says when they are done."""
    network = working_network(member, collection)
    collection.networks.filter(pk=network.pk).update(is_finished=finished)


def _with_progress(networks: QuerySet[Network]) -> QuerySet[Any]:
    latest = Decision.objects.filter(network=OuterRef("pk")).order_by("-id")
    places = Judgement.objects.exclude(incident=None).filter(incident_confidence=None)
    return with_counts(networks).annotate(
        checked_answers=count_of(Judgement.objects.filter(confidence=None)),
        checked_places=count_of(places),
        checked_pairs=count_of(Pair.objects.filter(confidence=None)),
        last_active=Subquery(latest.values("made_at")[:1]),
        last_step=Subquery(latest.exclude(step=None).values("step")[:1]),
    )
