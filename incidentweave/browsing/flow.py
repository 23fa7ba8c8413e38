"""The geometry of a flow chart: passages, from the incidents of one network to those of another."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

_LEAST_HEIGHT = 40  # room for a title
_GAP = 8
_THICKEST_PASSAGE, _THICKEST_BAR = 9, 110


class Bar(NamedTuple):
    incident: str
    top: float
    height: float
    passages: int

    @property
    def middle(self) -> float:
        return self.top + self.height / 2


class Band(NamedTuple):
    left: float  # the middle of each end
    right: float
    thickness: float
    passages: int
    is_match: bool  # each end is the other's largest part


@dataclass(frozen=True)
class Flow:
    left: list[Bar]
    right: list[Bar]
    bands: list[Band]
    height: float


def flow_of(shared: Mapping[tuple[str, str], int]) -> Flow:
    """The left side keeps the order of `shared`. The right follows it, so that few bands cross."""
    sizes: tuple[Counter[str], Counter[str]] = Counter(), Counter()
    for ends, count in shared.items():
        for side, key in zip(sizes, ends, strict=True):
            side[key] += count
    unit = min(_THICKEST_PASSAGE, _THICKEST_BAR / max(max(side.values()) for side in sizes))
    left = _stacked(list(sizes[0]), sizes[0], unit)
    pull: Counter[str] = Counter()
    for (one, other), count in shared.items():
        pull[other] += round(count * left[one].middle)
    right = _stacked(sorted(pull, key=lambda key: pull[key] / sizes[1][key]), sizes[1], unit)
    used: tuple[Counter[str], Counter[str]] = Counter(), Counter()
    bands = []
    for one, other in sorted(shared, key=lambda ends: (left[ends[0]].top, right[ends[1]].top)):
        count = shared[one, other]
        start = left[one].top + unit * (used[0][one] + count / 2)
        end = right[other].top + unit * (used[1][other] + count / 2)
        is_match = count == max(n for (a, b), n in shared.items() if a == one or b == other)
        bands.append(Band(start, end, unit * count, count, is_match))
        used[0][one] += count
        used[1][other] += count
    last_bars = (list(side.values())[-1] for side in (left, right))
    height = max(bar.middle + max(bar.height, _LEAST_HEIGHT) / 2 for bar in last_bars)
    return Flow(list(left.values()), list(right.values()), bands, height)


def _stacked(keys: Sequence[str], sizes: Counter[str], unit: float) -> dict[str, Bar]:
    bars, top = {}, 0.0
    for key in keys:
        height = unit * sizes[key]
        room = max(height + _GAP, _LEAST_HEIGHT)
        bars[key] = Bar(key, top + (room - height) / 2, height, sizes[key])
        top += room
    return bars
