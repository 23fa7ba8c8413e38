"""weave's time in a warm process, and its time and memory through the command."""

import os
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median
from timeit import repeat

from benchmarks import Figures
from benchmarks.corpora import real_news
from benchmarks.meters import peak_mb
from incidentweave.collection import Collection
from incidentweave.formats.collection_json import write_collection
from incidentweave.incidents.systems import thread
from tools.live_site import MANAGE

SMALL, MEDIUM, LARGE = 200, 10_000, 100_000


def measure(data: Path) -> Figures:
    small = real_news(data, SMALL)
    thread(small)  # compiles, if this is the first run since an install
    # The hardest small case: each passage is on subject.
    warm = median(repeat(lambda: thread(small, parameters={"filter_threshold": 0}), number=1))
    (medium_seconds, _), (large_seconds, peak) = (
        _through_the_command(real_news(data, size)) for size in (MEDIUM, LARGE)
    )
    return {
        f"seconds_{SMALL}_warm": warm,
        f"seconds_{MEDIUM}": medium_seconds,
        f"seconds_{LARGE}": large_seconds,
        f"peak_mb_{LARGE}": peak,
    }


def _through_the_command(collection: Collection) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        write_collection(collection, path := Path(folder, "in.json"))
        start = time.perf_counter()
        command = [*MANAGE, "thread", str(path), "--out", f"{folder}/out"]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    if status:
        raise subprocess.CalledProcessError(status, command)
    return seconds, peak_mb(usage)
