"""Run one job: claim it, keep its heartbeat, and end it exactly once."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from django.db import Error, close_old_connections, connection, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now

from incidentweave.errors import InputError
from incidentweave.progress import Progress
from workspace.bulk import guarded_by
from workspace.jobs.kinds import KINDS
from workspace.locks import lock
from workspace.models import ACTIVE_STATES, Job, JobState
from workspace.outages import outage_behind

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 2
MAX_ATTEMPTS = 3
_REPORT_EVERY_SECONDS = 0.25

# Set when the worker is told to stop. Jobs then go back to the queue at their next report.
stopping = threading.Event()
running_here: list[int] = []


class _NoLongerOurs(Exception):
    """The job was cancelled, deleted or handed to another worker."""


class _WorkerStopping(Exception):
    pass


def run_job(job_id: int) -> None:
    running_here.append(job_id)
    try:
        if job := _claim(job_id):
            _attempt(job)
    finally:
        running_here.remove(job_id)


def help_with(job: Job) -> None:
    """Take pieces of a shared job that another worker runs. Only that one ends it."""
    theirs = _this_attempt(job)

    def leave_if_wanted_elsewhere(share: float, stage: str) -> None:
        if stopping.is_set() or running_here:
            raise _WorkerStopping

    try:
        with _writing_only_while(theirs):
            KINDS[job.kind].work(job, leave_if_wanted_elsewhere)
    except (_NoLongerOurs, _WorkerStopping, InputError):
        pass


def fail(jobs: QuerySet[Job], message: str) -> bool:
    return bool(jobs.update(state=JobState.FAILED, error=message, finished_at=Now()))


def tidy_ended(jobs: QuerySet[Job]) -> None:
    for job in jobs.filter(is_tidy=False).exclude(state__in=ACTIVE_STATES):
        KINDS[job.kind].tidy(job)
        job.pieces.all().delete()
        Job.objects.filter(pk=job.pk).update(is_tidy=True)


def _claim(job_id: int) -> Job | None:
    with transaction.atomic():
        # Heartbeats go by the database's clock, since workers' clocks may differ.
        if not Job.objects.filter(pk=job_id, state=JobState.QUEUED).update(
            state=JobState.RUNNING, attempts=F("attempts") + 1, heartbeat_at=Now()
        ):
            return None
        return Job.objects.select_related("project", "collection").get(pk=job_id)


def _attempt(job: Job) -> None:
    ours = _this_attempt(job)
    try:
        with _heartbeat(ours):
            _work(job, ours)
    except _NoLongerOurs:
        pass
    except _WorkerStopping:
        ours.update(state=JobState.QUEUED, attempts=F("attempts") - 1, progress=0)
    except InputError as error:
        fail(ours, str(error))
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        if outage := outage_behind(error):
            logger.error("Job %s was interrupted. %s (%s)", job.pk, outage, cause)
            _try_again_after(outage, job)
        elif fail(ours, f"Something went wrong ({cause}). The server's log has the details."):
            logger.exception("Job %s failed", job.pk)
    tidy_ended(Job.objects.filter(pk=job.pk, attempts=job.attempts))


def _this_attempt(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, state=JobState.RUNNING, attempts=job.attempts)


def _work(job: Job, ours: QuerySet[Job]) -> None:
    kind = KINDS[job.kind]
    with _writing_only_while(ours):
        kind.tidy(job)
        if job.attempts > 1:
            job.pieces.all().delete()
        publish = kind.work(job, _reporter(ours))
    with transaction.atomic():
        if not ours.update(state=JobState.DONE, progress=1, stage="", finished_at=Now()):
            raise _NoLongerOurs
        lock(job.project)  # Results are named and numbered one at a time.
        Job.objects.filter(pk=job.pk).update(result=publish())


def _try_again_after(outage: str, job: Job) -> None:
    """Wait until the database takes a write. The worker then finds the job in the queue again."""
    ours = _this_attempt(job)
    while not stopping.wait(1):
        close_old_connections()
        try:
            if job.attempts < MAX_ATTEMPTS:
                ours.update(state=JobState.QUEUED, progress=0)
            else:
                fail(ours, f"{outage}, so the job was stopped after {MAX_ATTEMPTS} tries.")
        except Error:
            continue
        return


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


def _writing_only_while(ours: QuerySet[Job]) -> AbstractContextManager[None]:
    """A worker that was taken for dead may wake, and must not touch its successor's rows."""

    def guard() -> None:
        if not ours.select_for_update(no_key=True).values_list("pk"):
            raise _NoLongerOurs

    return guarded_by(guard)


@contextmanager
def _heartbeat(ours: QuerySet[Job]) -> Iterator[None]:
    finished = threading.Event()

    def beat() -> None:
        while not finished.wait(HEARTBEAT_SECONDS):
            try:
                ours.update(heartbeat_at=Now())
            except Error:
                logger.exception("A job's heartbeat could not be saved")
                connection.close()
        connection.close()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        finished.set()
