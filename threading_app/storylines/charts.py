"""The shapes of the charts. Positions are percentages, so that one drawing fits any width."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from django.utils.dateformat import format as format_date

from incidentweave.experiments.tables import Table
from incidentweave.storyline import Aspect

_MOST_BARS = 260
_YEAR = 365
_TICKS_APART = 9  # per cent


class Tick(NamedTuple):
    x: float
    label: str


class TimeAxis:
    """Even in days, but a silence longer than a year and than all the rest is cut short."""

    def __init__(self, days: Iterable[date]) -> None:
        marked = sorted({day.toordinal() for day in days})
        rest = sum(b - a for a, b in pairwise(marked) if b - a <= _YEAR)
        cuts = [(a + 1, b) for a, b in pairwise(marked) if b - a > max(_YEAR, rest)]
        self.days = [marked[0], *(day for cut in cuts for day in cut), marked[-1] + 1]
        self.stretches = list(zip(self.days[::2], self.days[1::2], strict=True))
        widths = np.diff(self.days).astype(float)
        widths[1::2] = max(1, rest / 12)
        self.width = float(widths.sum())
        self.positions = np.append(0, widths.cumsum() * 100 / self.width).round(3).tolist()
        self.bar_days = math.ceil(self.width / _MOST_BARS)

    def x(self, day: float) -> float:
        return round(float(np.interp(day, self.days, self.positions)), 3)

    def middle(self, first: date, last: date) -> float:
        return self.x((first.toordinal() + last.toordinal() + 1) / 2)

    @property
    def cuts(self) -> list[float]:
        return [
            self.x((a + b) / 2) for a, b in zip(self.days[1:-1:2], self.days[2::2], strict=True)
        ]

    def bars(self, values: Mapping[date, float], gap: float = 0.18) -> tuple[str, float]:
        """A path in a box of 100 by 100, and the value of the tallest bar."""
        step = 100 * self.bar_days / self.width
        sums: dict[int, float] = defaultdict(float)
        for day, value in values.items():
            sums[int(self.middle(day, day) / step)] += value
        tallest = max(sums.values(), default=0)
        width = step * (1 - gap)
        path = "".join(
            f"M{(n + gap / 2) * step:.2f} 100v-{100 * value / tallest:.1f}h{width:.2f}V100z"
            for n, value in sums.items()
        )
        return path, tallest

    def ticks(self) -> list[Tick]:
        found: list[Tick] = []
        years: list[int] = []
        for day, style in self._round_days():
            x = self.x(day.toordinal() + (0.5 if "j" in style else 0))
            if x <= 100 - _TICKS_APART and (not found or x - found[-1].x >= _TICKS_APART):
                # A phone shows only every third tick, and those must tell of a new year too.
                before = years[-1:] if len(found) % 3 else years[-3:]
                is_known = style == "Y" or set(before) == {day.year}
                found.append(Tick(x, format_date(day, style if is_known else f"{style} Y")))
                years.append(day.year)
        return found

    def _round_days(self) -> Iterator[tuple[date, str]]:
        for start, stop in self.stretches:
            days = list(map(date.fromordinal, range(start, stop)))
            if self.width <= 100 or len(days) < 31:
                yield from ((day, "j M") for day in days)
            elif self.width <= 4 * _YEAR or len(days) <= _YEAR:
                yield from ((day, "M") for day in days if day.day == 1)
            else:
                yield from ((day, "Y") for day in days if day.day == day.month == 1)


def coverage_chart(axis: TimeAxis, coverage: Mapping[date, int]) -> dict[str, Any]:
    path, tallest = axis.bars(coverage)
    knots = [[day - date(1970, 1, 1).toordinal() for day in axis.days], axis.positions]
    return {"axis": axis, "bars": path, "tallest": int(tallest), "knots": str(knots)}


def burst_chart(axis: TimeAxis, aspect: Aspect) -> dict[str, Any]:
    path, tallest = axis.bars(aspect.curve, gap=0)
    spans = [(axis.x(b.date.toordinal()), axis.x(b.end.toordinal() + 1)) for b in aspect.bursts]
    bursts = "".join(
        f"M{start} 0H{max(stop, start + 0.6):.2f}V100H{start}z" for start, stop in spans
    )
    return {"aspect": aspect, "curve": path, "tallest": tallest, "bursts": bursts}


def sweep_charts(table: Table) -> Iterator[dict[str, Any]]:
    """A small line chart for each column of the sweep. Each starts from zero."""
    for number, name in enumerate(table.columns):
        cells = [row.cells[number] for row in table.rows]
        values = [float(cell.value or 0) for cell in cells]
        top = 1.15 * max(values) or 1
        points = [
            {
                "x": round(200 * float(row.name)),
                "y": round(100 - 100 * value / top, 1),
                "chi": row.name,
            }
            for row, value in zip(table.rows, values, strict=True)
        ]
        best = values.index(max(values))
        yield {"name": name, "points": points, "best": points[best], "best_text": cells[best].text}
