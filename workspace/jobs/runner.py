"""Run one job: claim it, keep its heartbeat, and end it exactly once."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import DatabaseError, connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from incidentweave.errors import InputError
from incidentweave.progress import Progress
from workspace.jobs.kinds import KINDS
from workspace.models import ACTIVE_STATES, Job, JobState

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 2
STALE_AFTER = timedelta(seconds=25)  # longer than a heartbeat can wait for the write lock
MAX_ATTEMPTS = 3
_REPORT_EVERY_SECONDS = 0.25

# Set when the worker is told to stop. Jobs then go back to the queue at their next report.
stopping = threading.Event()


class _NoLongerOurs(Exception):
    """The job was cancelled, deleted or handed to another worker."""


class _WorkerStopping(Exception):
    pass


def run_job(job_id: int) -> None:
    with transaction.atomic():
        if not Job.objects.filter(pk=job_id, state=JobState.QUEUED).update(
            state=JobState.RUNNING, attempts=F("attempts") + 1, heartbeat_at=timezone.now()
        ):
            return
        job = Job.objects.select_related("project", "collection").get(pk=job_id)
    ours = Job.objects.filter(pk=job_id, state=JobState.RUNNING, attempts=job.attempts)
    try:
        with _heartbeat(ours):
            _work(job, ours)
    except _NoLongerOurs:
        pass
    except _WorkerStopping:
        ours.update(state=JobState.QUEUED, attempts=F("attempts") - 1, progress=0)
    except InputError as error:
        _fail(ours, str(error))
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        if _fail(ours, f"Something went wrong ({cause}). The server's log has the details."):
            logger.exception("Job %s failed", job_id)
    _tidy_ended(Job.objects.filter(pk=job_id, attempts=job.attempts))


def recover_jobs() -> list[int]:
    """Deal with jobs whose worker died. Returns the ids of those that should run again."""
    long_ago = timezone.now() - STALE_AFTER
    silent = Job.objects.filter(state=JobState.RUNNING, heartbeat_at__lt=long_ago)
    again = []
    for job in silent:
        if job.attempts >= MAX_ATTEMPTS:
            _fail(
                silent.filter(pk=job.pk),
                f"The worker died {MAX_ATTEMPTS} times on this job, so it was stopped. "
                "It may need more memory than the server has.",
            )
        elif silent.filter(pk=job.pk).update(state=JobState.QUEUED, progress=0):
            again.append(job.pk)
    _tidy_ended(Job.objects.filter(heartbeat_at__lt=long_ago))
    _tidy_ended(Job.objects.filter(heartbeat_at=None))
    return again


def _work(job: Job, ours: QuerySet[Job]) -> None:
    kind = KINDS[job.kind]
    kind.tidy(job)
    publish = kind.work(job, _reporter(ours))
    with transaction.atomic():
        if not ours.update(state=JobState.DONE, progress=1, stage="", finished_at=timezone.now()):
            raise _NoLongerOurs
        Job.objects.filter(pk=job.pk).update(result=publish())


def _fail(jobs: QuerySet[Job], message: str) -> bool:
    return bool(jobs.update(state=JobState.FAILED, error=message, finished_at=timezone.now()))


def _tidy_ended(jobs: QuerySet[Job]) -> None:
    for job in jobs.filter(is_tidy=False).exclude(state__in=ACTIVE_STATES):
        KINDS[job.kind].tidy(job)
        Job.objects.filter(pk=job.pk).update(is_tidy=True)


def _reporter(ours: QuerySet[Job]) -> Progress:
    next_report = 0.0

    def report(share: float, stage: str) -> None:
        nonlocal next_report
        if stopping.is_set():
            raise _WorkerStopping
        if time.monotonic() >= next_report:
            if not ours.update(progress=share, stage=stage):
                raise _NoLongerOurs
            next_report = time.monotonic() + _REPORT_EVERY_SECONDS

    return report


@contextmanager
def _heartbeat(ours: QuerySet[Job]) -> Iterator[None]:
    finished = threading.Event()

    def beat() -> None:
        while not finished.wait(HEARTBEAT_SECONDS):
            try:
                ours.update(heartbeat_at=timezone.now())
            except DatabaseError:
                logger.exception("A job's heartbeat could not be saved")
        connection.close()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        finished.set()
