"""Time and memory."""

import resource
import sys
import time
from collections.abc import Callable


def seconds_of(action: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def peak_mb(usage: resource.struct_rusage | None = None) -> float:
    """Of this process, or of the one that `usage` is about."""
    peak = (usage or resource.getrusage(resource.RUSAGE_SELF)).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)
