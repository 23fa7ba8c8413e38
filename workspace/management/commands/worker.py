import logging
import os
import signal
import sys
import threading
from argparse import SUPPRESS, ArgumentParser
from collections.abc import Callable
from typing import Any

from django.core.management import BaseCommand
from django.db import close_old_connections

from workspace.jobs.kinds import KINDS
from workspace.jobs.queue import enqueue, huey
from workspace.jobs.recovery import recover_jobs, remove_leftovers
from workspace.jobs.runner import help_with, running_here, stopping
from workspace.models import Job, JobState

logger = logging.getLogger(__name__)

_NICENESS = 5  # People wait for pages, and not for jobs.


class Command(BaseCommand):
    help = "Start a job worker. When it is stopped, unfinished jobs go back to the queue."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--stop-with-stdin", action="store_true", help=SUPPRESS)

    def handle(self, *args: str, stop_with_stdin: bool, **options: Any) -> None:
        os.nice(_NICENESS)
        # Two threads, so that a short job need not wait for a long one.
        consumer = huey.create_consumer(
            workers=2, periodic=False, max_delay=0.1, shutdown_timeout=3
        )
        consumer.start()
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: stopping.set())
        if stop_with_stdin:
            _in_background(_stop_at_end_of_input)
        for kind in KINDS.values():
            _in_background(kind.warm_up)
        helped: set[tuple[int, int]] = set()
        _in_background(lambda: _repeat(lambda: _help_others(helped), seconds=0.25))
        _in_background(lambda: _repeat(remove_leftovers, seconds=2))
        _repeat(_send_waiting_jobs, seconds=1)
        consumer.stop(graceful=True)


def _send_waiting_jobs() -> None:
    """The queue loses an id if a worker dies on taking it, or if it was away when that was sent."""
    if (waiting := recover_jobs()) and not huey.pending_count():
        for job_id in waiting:
            enqueue(job_id)


def _help_others(helped: set[tuple[int, int]]) -> None:
    if running_here:
        return
    shared = [kind.name for kind in KINDS.values() if kind.is_shared]
    for job in Job.objects.filter(state=JobState.RUNNING, kind__in=shared).order_by("id"):
        if not running_here and (job.pk, job.attempts) not in helped:
            help_with(job)
            if not running_here:  # Else it was called away, and comes back afterwards.
                helped.add((job.pk, job.attempts))


def _repeat(chore: Callable[[], None], seconds: float) -> None:
    while not stopping.is_set():
        try:
            close_old_connections()
            chore()
        except Exception:
            logger.exception("The worker met a fault")
            stopping.wait(2)
        stopping.wait(seconds)


def _in_background(work: Callable[[], None]) -> None:
    threading.Thread(target=work, daemon=True).start()


def _stop_at_end_of_input() -> None:
    os.read(sys.stdin.fileno(), 1)
    stopping.set()
