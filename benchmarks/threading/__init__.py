"""weave beside the paper's systems and the controls, its speed, and how it learns a new subject."""

from pathlib import Path

from threadpoolctl import threadpool_limits

from benchmarks import Figures
from benchmarks.threading import learning, scores, speed


def measure(data: Path) -> Figures:
    timings = speed.measure(data)
    with threadpool_limits(1):  # as in `rebuild`, so that training gives the same model
        return scores.measure(data) | learning.measure(data) | timings
