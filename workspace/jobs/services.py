"""Start and cancel jobs."""

from typing import Any

from django.db import transaction
from django.utils import timezone

from workspace.jobs.kinds import KINDS, JobKind
from workspace.jobs.queue import enqueue
from workspace.models import ACTIVE_STATES, Collection, Job, JobState, Member


def start_job(
    *,
    member: Member,
    kind: JobKind,
    title: str,
    collection: Collection | None = None,
    arguments: dict[str, Any] | None = None,
) -> Job:
    member.require(kind.right)
    job = member.project.jobs.create(
        kind=kind.name,
        title=title,
        collection=collection,
        arguments=arguments or {},
        started_by=member.user,
    )
    transaction.on_commit(lambda: enqueue(job.pk))
    return job


def cancel_job(*, member: Member, job: Job) -> None:
    """Takes effect at once: a cancelled job can no longer publish. A finished one is left alone."""
    member.require(KINDS[job.kind].right)
    active = Job.objects.filter(pk=job.pk, state__in=ACTIVE_STATES)
    active.update(state=JobState.CANCELLED, finished_at=timezone.now())
    job.refresh_from_db()
