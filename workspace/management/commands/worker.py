import logging
import os
import signal
import sys
import threading
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from django.core.management import BaseCommand
from django.db import DatabaseError

from workspace.jobs.kinds import KINDS
from workspace.jobs.queue import enqueue, huey
from workspace.jobs.runner import recover_jobs, stopping
from workspace.models import Job, JobState

logger = logging.getLogger(__name__)

RECOVER_EVERY_SECONDS = 5


class Command(BaseCommand):
    help = "Start a job worker. When it is stopped, unfinished jobs go back to the queue."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--stop-with-stdin", action="store_true", help=SUPPRESS)

    def handle(self, *args: str, stop_with_stdin: bool, **options: Any) -> None:
        # Two threads, so that a short job need not wait for a long one.
        consumer = huey.create_consumer(
            workers=2, periodic=False, max_delay=0.1, shutdown_timeout=3
        )
        consumer.start()
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: stopping.set())
        if stop_with_stdin:
            threading.Thread(target=_stop_at_end_of_input, daemon=True).start()
        for kind in KINDS.values():
            threading.Thread(target=kind.warm_up, daemon=True).start()

        # The queue may have lost an id, if a worker died between taking it and claiming its job.
        for job in Job.objects.filter(state=JobState.QUEUED).order_by("id"):
            enqueue(job.pk)
        while not stopping.wait(RECOVER_EVERY_SECONDS):
            try:
                for job_id in recover_jobs():
                    enqueue(job_id)
            except DatabaseError:
                logger.exception("Could not look for abandoned jobs")
        consumer.stop(graceful=True)


def _stop_at_end_of_input() -> None:
    os.read(sys.stdin.fileno(), 1)
    stopping.set()
