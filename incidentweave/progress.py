"""How long work reports on itself, to a terminal or to a job's page."""

from collections.abc import Callable

# Called with the share done, from 0 to 1, and the current stage. It may raise to stop the work.
Progress = Callable[[float, str], None]


def silent(share: float, stage: str) -> None:
    """The Progress that reports nothing."""


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """The Progress for a step that takes the whole from `start` to `end`."""
    return lambda share, stage: progress(start + share * (end - start), stage)
