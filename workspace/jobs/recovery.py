"""Deal with jobs whose worker died."""

from datetime import timedelta

from django.db.models import Q
from django.db.models.functions import Now

from workspace.jobs.runner import MAX_ATTEMPTS, fail, tidy_ended
from workspace.models import ACTIVE_STATES, Job, JobState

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
    unattended = Job.objects.filter(_SILENT | Q(heartbeat_at=None), is_tidy=False)
    unattended = unattended.exclude(state__in=ACTIVE_STATES)
    for pk in unattended.values_list("pk", flat=True):
        if unattended.filter(pk=pk).update(heartbeat_at=Now()):  # Other workers now leave it.
            tidy_ended(Job.objects.filter(pk=pk))
