"""Start and cancel jobs."""

from typing import Any

from django.db import transaction

from workspace.jobs.kinds import KINDS, JobKind
from workspace.jobs.queue import enqueue
from workspace.models import Collection, Job, Member
from workspace.removal import cancel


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
    # If the queue is away, the job is stored all the same, and a worker finds it.
    transaction.on_commit(lambda: enqueue(job.pk), robust=True)
    return job


def cancel_job(*, member: Member, job: Job) -> None:
    """Takes effect at once: a cancelled job can no longer publish. A finished one is left alone."""
    member.require(KINDS[job.kind].right)
    cancel(Job.objects.filter(pk=job.pk))
    job.refresh_from_db()
