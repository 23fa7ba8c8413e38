"""When an aspect was in the news (Huang and Huang, section 3.2)."""

from datetime import date

import numpy as np

from incidentweave.storyline import Burst

_LONGEST_GAP = 3  # days between two with news, as over a weekend
_SHOULDER = 1 / 3  # of its peak, below which a burst has ended
_CLEARLY_ABOVE = 2  # times the other aspects, which a further burst must reach
_LESSER_PEAK = 1 / 2  # of the highest, which a further burst must reach


def burst_periods(days: np.ndarray, curve: np.ndarray, coverage: np.ndarray) -> list[Burst]:
    """In order of date. `curve` is p(day | aspect), and `coverage` is p(day).

    A burst grows from its peak while the aspect stands above both the other aspects, taken
    together, and its own mean. Every aspect has at least one.
    """
    is_open = (curve > coverage + 1e-12) & (curve >= curve.mean())
    if not is_open.any():
        is_open[curve.argmax()] = True
    highest = curve[is_open].max()
    found: list[Burst] = []
    for peak in np.argsort(-curve, kind="stable"):
        least = max(_LESSER_PEAK * highest, _CLEARLY_ABOVE * coverage[peak]) if found else 0
        if not is_open[peak] or curve[peak] < least:
            continue
        may_join, ends = is_open & (curve >= _SHOULDER * curve[peak]), []
        for step in -1, 1:
            end = peak
            while (
                0 <= end + step < len(days)
                and may_join[end + step]
                and abs(days[end + step] - days[end]) <= _LONGEST_GAP
            ):
                end += step
            ends.append(end)
        is_open[max(0, ends[0] - 1) : ends[1] + 2] = False
        found.append(Burst(*map(date.fromordinal, days[[*ends, peak]])))
    return sorted(found, key=lambda burst: burst.date)
