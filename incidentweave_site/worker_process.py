"""The job worker that `serve` keeps beside the site."""

import logging
import os
import subprocess
import sys
import threading
from pathlib import Path

from django.conf import settings

logger = logging.getLogger(__name__)

_SECONDS_TO_STOP = 4


class WorkerProcess:
    """Runs a worker for the length of a `with` block, and starts another if it dies."""

    def __enter__(self) -> None:
        self._stopping = threading.Event()
        self._process = self._start()
        self._watcher = threading.Thread(target=self._restart_when_dead, daemon=True)
        self._watcher.start()

    def __exit__(self, *error: object) -> None:
        self._stopping.set()
        self._watcher.join()
        self._process.terminate()
        try:
            self._process.wait(_SECONDS_TO_STOP)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _restart_when_dead(self) -> None:
        while not self._stopping.wait(2):
            if (status := self._process.poll()) is not None:
                logger.warning("The job worker ended with status %s. Starting another.", status)
                self._process = self._start()

    @staticmethod
    def _start() -> subprocess.Popen[bytes]:
        # The pipe closes if this process is killed, which tells the worker to stop too.
        # A process group of its own keeps Ctrl-C from reaching the worker before we do.
        return subprocess.Popen(
            [sys.executable, "-m", "incidentweave_site", "worker", "--stop-with-stdin"],
            cwd=Path(__file__).resolve().parent.parent,
            env=os.environ | {"INCIDENTWEAVE_DATA": str(settings.DATA_FOLDER)},
            stdin=subprocess.PIPE,
            process_group=0,
        )
