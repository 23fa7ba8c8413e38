"""Share one job among workers.

Each runs the job's whole `work`, so all reach the same pieces in the same order. A piece is done by
whoever takes it first, and the rest read the result. Nobody waits: one who finds all pieces taken
does an unfinished one too, until its result appears. So a dead helper holds up nothing.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
from django.db.models import Q

from incidentweave.progress import Progress
from workspace.bulk import short_write
from workspace.models import Job

T = TypeVar("T")

_LOOK_EVERY_SECONDS = 0.02
_encoder = msgspec.msgpack.Encoder(enc_hook=lambda value: value.tolist())  # numpy's numbers


class _DoneElsewhere(Exception):
    pass


class SharedSpread:
    """A `Spread` over the workers that run this job."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._start = 0  # the number of this round's first piece
        # A worker goes back to the same places in each round, since it has their data in memory.
        self._familiar: set[int] = set()

    def __call__(
        self, work: Callable[[int, Progress], T], count: int, kind: Any, progress: Progress
    ) -> list[T]:
        start, self._start = self._start, self._start + count
        pieces = self._job.pieces.filter(number__gte=start, number__lt=start + count)
        order = sorted(range(count), key=lambda place: place not in self._familiar)
        self._familiar = set()
        while True:
            is_done = dict(pieces.values_list("number", Q(result__isnull=False)))  # type: ignore[arg-type]
            share = sum(is_done.values()) / max(count, 1)
            if free := [place for place in order if start + place not in is_done]:
                place = free[0]
                with short_write():
                    if not self._job.pieces.get_or_create(number=start + place)[1]:
                        continue
                self._familiar.add(place)
            elif unfinished := [place for place in order if not is_done[start + place]]:
                place = unfinished[0]
            elif len(done := pieces.exclude(result=None).order_by("number")) == count:
                return [msgspec.msgpack.decode(each.result or b"", type=kind) for each in done]
            else:
                continue  # The job has just ended, as the next write will find.
            with suppress(_DoneElsewhere):
                self._do(work, place, start + place, share, count, progress)

    def _do(
        self,
        work: Callable[[int, Progress], object],
        place: int,
        number: int,
        share: float,
        count: int,
        progress: Progress,
    ) -> None:
        unfinished = self._job.pieces.filter(number=number, result=None)
        next_look = time.monotonic() + _LOOK_EVERY_SECONDS

        def report(own_share: float, stage: str) -> None:
            nonlocal next_look
            progress(share + own_share / count, stage)
            if time.monotonic() > next_look:
                if not unfinished.exists():
                    raise _DoneElsewhere
                next_look = time.monotonic() + _LOOK_EVERY_SECONDS

        result = _encoder.encode(work(place, report))
        with short_write():
            unfinished.update(result=result)
