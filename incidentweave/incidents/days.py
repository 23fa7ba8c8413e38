"""Periods as arrays of day numbers."""

from collections.abc import Iterable

import numpy as np

from incidentweave.text.dates import Period


def as_ordinals(periods: Iterable[Period | None]) -> np.ndarray:
    """A row of two day numbers for each period, and of NaN for None."""
    rows = [(p.start.toordinal(), p.end.toordinal()) if p else (np.nan, np.nan) for p in periods]
    return np.array(rows, dtype=float).reshape(-1, 2)


def days_apart(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Between rows of `as_ordinals`: 0 where they overlap, and NaN where one is unknown."""
    return np.maximum(
        0, np.maximum(first[..., 0] - second[..., -1], second[..., 0] - first[..., -1])
    )
