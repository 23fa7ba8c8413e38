"""How an experiment hands out work that may be done anywhere, and in any order."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from incidentweave.progress import Progress, part_of

T = TypeVar("T")


class Spread(Protocol):
    def __call__(
        self, work: Callable[[int, Progress], T], count: int, kind: Any, progress: Progress
    ) -> list[T]:
        """What `work` gives for each number below `count`: plain data, of the type `kind`."""


def in_turn(
    work: Callable[[int, Progress], T], count: int, kind: Any, progress: Progress
) -> list[T]:
    """The Spread that does it all here."""
    return [work(n, part_of(progress, n / count, (n + 1) / count)) for n in range(count)]
