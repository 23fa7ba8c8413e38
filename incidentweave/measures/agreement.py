"""Agreement between coders on nominal labels. A missing label is never a different label.

Each measure is worked out for the data and for all its resamples at once.
"""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from incidentweave.measures.tallies import MISSING, Ratings, Tally, tally_ratings

Interval = tuple[float, float] | None
# In a larger crowd, most pairs share no item, and those are not listed.
MAX_CODERS_IN_ALL_PAIRS = 100


class Kappa(Struct, frozen=True):
    """`kappa` is None when no item counts, or when all ratings are alike so that chance is 1."""

    items: int
    kappa: float | None = None
    observed: float | None = None
    expected: float | None = None
    left_out: int = 0
    interval: Interval = None
    observed_interval: Interval = None


class Alpha(Struct, frozen=True):
    items: int
    alpha: float | None = None
    left_out: int = 0
    interval: Interval = None


class Agreement(Struct, frozen=True):
    fleiss: Kappa  # its `observed` is the raw agreement
    krippendorff: Alpha
    cohen: dict[tuple[int, int], Kappa]  # by the coders' numbers, the lower first


def cohen_kappa(first: Ratings, second: Ratings) -> Kappa:
    return measure_agreement(tally_ratings([first, second])).cohen[0, 1]


def fleiss_kappa(coders: Sequence[Ratings]) -> Kappa:
    return _among_all(tally_ratings(coders))[0]


def krippendorff_alpha(coders: Sequence[Ratings]) -> Alpha:
    return _among_all(tally_ratings(coders))[1]


def measure_agreement(tally: Tally) -> Agreement:
    rated = (tally.patterns != MISSING).astype(np.float32)
    is_listed = (rated.T @ rated > 0) | (rated.shape[1] <= MAX_CODERS_IN_ALL_PAIRS)
    pairs = np.argwhere(np.triu(is_listed, 1)).tolist()
    cohen = {(first, second): _cohen(tally, first, second) for first, second in pairs}
    return Agreement(*_among_all(tally), cohen)


def why_undefined(items: int) -> str:
    if items:
        return "Every label was the same, so agreement cannot be told from chance."
    return "No item has two labels to compare."


def _cohen(tally: Tally, first: int, second: int) -> Kappa:
    """Cohen (1960). Observed and expected agreement both use the items that both coders rated."""
    one, other = tally.patterns[:, first], tally.patterns[:, second]
    shared = (one != MISSING) & (other != MISSING)
    if not shared.any():
        return Kappa(items=0, left_out=tally.total)
    one, other, counts = one[shared], other[shared], tally.counts[:, shared]
    labels, items = np.unique(one), counts.sum(axis=1)
    by_chance = (counts @ (one[:, None] == labels)) * (counts @ (other[:, None] == labels))
    observed = _ratio(counts @ (one == other), items)
    return _kappa(int(items[0]), tally.total, observed, _ratio(by_chance.sum(axis=1), items**2))


def _among_all(tally: Tally) -> tuple[Kappa, Alpha]:
    """Fleiss (1971) and Krippendorff (2011), on the items with two ratings or more.

    Fleiss' observed agreement is the mean over those items, however many ratings each has, and
    chance comes from their pooled ratings. Alpha weighs an item by its number of ratings.
    """
    counts = tally.counts
    if not len(tally.patterns):
        return Kappa(items=0, left_out=tally.total), Alpha(items=0, left_out=tally.total)
    labels = np.unique(tally.patterns[tally.patterns != MISSING])
    votes = np.column_stack([(tally.patterns == label).sum(axis=1) for label in labels])
    ratings = votes.sum(axis=1)
    agreeing = (votes * (votes - 1)).sum(axis=1) / (ratings * (ratings - 1))
    items, values = counts.sum(axis=1), counts @ ratings
    alike_by_chance = ((counts @ votes) ** 2).sum(axis=1)
    observed, expected = _ratio(counts @ agreeing, items), _ratio(alike_by_chance, values**2)
    fleiss = _kappa(int(items[0]), tally.total, observed, expected)
    differing = counts @ (ratings * (1 - agreeing))
    alpha = 1 - _ratio((values - 1) * differing, values**2 - alike_by_chance)
    return fleiss, Alpha(
        fleiss.items, _value(alpha), fleiss.left_out, _interval(alpha, fleiss.items)
    )


def _kappa(items: int, total: int, observed: np.ndarray, expected: np.ndarray) -> Kappa:
    kappa = _ratio(observed - expected, 1 - expected)
    return Kappa(
        items=items,
        kappa=_value(kappa),
        observed=_value(observed),
        expected=_value(expected),
        left_out=total - items,
        interval=_interval(kappa, items),
        observed_interval=_interval(observed, items),
    )


def _ratio(top: np.ndarray, bottom: np.ndarray) -> np.ndarray:
    return top / np.where(bottom == 0, np.nan, bottom)


def _value(values: np.ndarray) -> float | None:
    return None if np.isnan(values[0]) else float(values[0])


def _interval(values: np.ndarray, items: int) -> Interval:
    """The middle 95% of the resamples in which the measure is defined, if most are.

    Resamples that are all alike, as when coders never differ, say nothing of how sure a value is.
    """
    defined = np.sort(values[1:][~np.isnan(values[1:])])
    if items < 2 or np.isnan(values[0]) or 2 * len(defined) < len(values):
        return None
    tail = len(defined) // 40
    low, high = float(defined[tail]), float(defined[-1 - tail])
    return (low, high) if high - low > 1e-9 else None
