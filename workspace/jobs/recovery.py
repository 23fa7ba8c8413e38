"""Deal with jobs whose worker died."""

from datetime import timedelta

from django.db.models import Q
from django.db.models.functions import Now

from workspace.jobs.runner import MAX_ATTEMPTS, fail, tidy_ended
from workspace.models import Job, JobState

STALE_AFTER = timedelta(seconds=25)  # longer than a heartbeat can wait for the write lock
_SILENT = Q(heartbeat_at__lt=Now() - STALE_AFTER)


def recover_jobs() -> list[int]:
    """Returns the ids of all the jobs that now wait for a worker."""
    silent = Job.objects.filter(_SILENT, state=JobState.RUNNING)
    for job in silent:
        if job.attempts >= MAX_ATTEMPTS:
            fail(
                silent.filter(pk=job.pk),
                f"The worker died {MAX_ATTEMPTS} times on this job, so it was stopped. "
                "It may need more memory than the server has.",
            )
        else:
            silent.filter(pk=job.pk).update(state=JobState.QUEUED, progress=0)
    waiting = Job.objects.filter(state=JobState.QUEUED).order_by("id")
    return list(waiting.values_list("id", flat=True))


def remove_leftovers() -> None:
    tidy_ended(Job.objects.filter(_SILENT | Q(heartbeat_at=None)))
