"""How far each person is with each collection, how fast they go, and where they left off."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import product
from typing import Any

from django.db import transaction
from django.db.models import Avg, Q, QuerySet, Sum
from django.urls import reverse

from annotation.assignments import assignable
from annotation.decisions import STEPS, working_network
from annotation.models import (
    Answer,
    Assignment,
    Decision,
    Incident,
    Judgement,
    Network,
    NetworkKind,
    Pair,
)
from annotation.summaries import count_of, with_last_decision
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


def tasks_of(members: Sequence[Member], only: Collection | None = None) -> dict[Member, list[Task]]:
    """The most urgent first. The members may be of several projects."""
    projects = {each.project_id for each in members}
    offered = Collection.objects.filter(project__in=projects, staged_by=None)
    offered = offered.filter(pk=only.pk) if only else offered
    users = {each.user_id for each in members}
    given = Assignment.objects.filter(member__in=members, collection__in=offered)
    assignments = {
        (each.member.user_id, each.collection_id): each
        for each in given.select_related("member", "run")
    }
    started = Network.objects.filter(author__in=users, collection__in=offered)
    networks = {(each.author_id, each.collection_id): each for each in _with_progress(started)}
    in_hand = offered.filter(
        Q(pk__in=given.values("collection")) | Q(pk__in=started.values("collection"))
    )
    tasks: dict[Member, list[Task]] = {each: [] for each in members}
    for collection, member in product(in_hand.select_related("project"), members):
        key = member.user_id, collection.pk
        if collection.project_id == member.project_id and (key in assignments or key in networks):
            tasks[member].append(Task(collection, assignments.get(key), networks.get(key)))
    return {member: sorted(own, key=lambda task: task.urgency) for member, own in tasks.items()}


def task_on(member: Member, collection: Collection) -> Task:
    return next(iter(tasks_of([member], collection)[member]), Task(collection, None, None))


def coders_on(member: Member, collection: Collection) -> list[tuple[Member, Task]]:
    member.require(Right.REVIEW)
    tasks = tasks_of(assignable(member), collection)
    return [(each, task) for each, own in tasks.items() for task in own]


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
            tasks=tasks,
            pace=[paces[each.user_id].get(step, (None, None))[0] for step in (1, 2, 3)],
            seconds=sum(total or 0 for _, total in paces[each.user_id].values()),
        )
        for each, tasks in tasks_of(assignable(member)).items()
    ]


@transaction.atomic
def set_finished(*, member: Member, collection: Collection, finished: bool) -> None:
    """Step 3 has no natural end, so a person says when they are done."""
    network = working_network(member, collection)
    collection.networks.filter(pk=network.pk).update(is_finished=finished)


def _with_progress(networks: QuerySet[Network]) -> QuerySet[Any]:
    places = Judgement.objects.exclude(incident=None).filter(incident_confidence=None)
    return with_last_decision(networks).annotate(
        relevant_count=count_of(Judgement.objects.filter(answer=Answer.YES)),
        incident_count=count_of(Incident.objects.all()),
        checked_answers=count_of(Judgement.objects.filter(confidence=None)),
        checked_places=count_of(places),
        checked_pairs=count_of(Pair.objects.filter(confidence=None)),
    )
