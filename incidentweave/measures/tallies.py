"""Coders' labels, aligned and counted, with the resamples that confidence intervals come from."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np
from msgspec import Struct

from incidentweave.errors import InputError

MISSING = -1
RESAMPLES = 1000
MAX_PATTERNS = 20_000

# One coder's label for each item that they rated. None is a missing label.
Ratings = Mapping[Any, Hashable]


class Tally(Struct, frozen=True):
    """Items that got the same labels from the same coders share a pattern.

    `counts` has a column for each pattern. Its first row is the data, and the rest are resamples.
    """

    patterns: np.ndarray  # a column for each coder, with a label's number or MISSING
    counts: np.ndarray
    total: int  # with the items that no pattern holds

    def among(self, columns: Sequence[int], coders: int) -> "Tally":
        """The same labels, with these coders in these columns of a larger team."""
        patterns = np.full((len(self.patterns), coders), MISSING)
        patterns[:, list(columns)] = self.patterns
        return Tally(patterns, self.counts, self.total)


def empty_tally(coders: int, total: int = 0) -> Tally:
    return Tally(np.empty((0, coders), dtype=int), np.empty((RESAMPLES + 1, 0)), total)


def pooled(tallies: Sequence[Tally], coders: int) -> Tally:
    """Several collections as one. Each was resampled on its own."""
    parts = [empty_tally(coders), *tallies]
    patterns, numbers = np.unique(
        np.vstack([each.patterns for each in parts]), axis=0, return_inverse=True
    )
    counts = np.zeros((len(patterns), RESAMPLES + 1))
    np.add.at(counts, numbers, np.vstack([each.counts.T for each in parts]))
    return Tally(patterns, counts.T, sum(each.total for each in parts))


def tally_ratings(coders: Sequence[Ratings], seed: int = 0) -> Tally:
    items = {item: row for row, item in enumerate({each for c in coders for each in c})}
    names = sorted({label for ratings in coders for label in ratings.values()}, key=str)
    numbers = {label: MISSING if label is None else n for n, label in enumerate(names)}
    labels = np.full((len(items), len(coders)), MISSING, dtype=np.int16)
    for column, ratings in enumerate(coders):
        labels[[items[item] for item in ratings], column] = [numbers[x] for x in ratings.values()]
    return tally_items(labels, seed)


def tally_items(labels: np.ndarray, seed: int = 0) -> Tally:
    """A row for each item. Items are resampled, and their order makes no difference."""
    compared = labels[(labels != MISSING).sum(axis=1) >= 2]
    if not len(compared):
        return empty_tally(labels.shape[1], len(labels))
    patterns, counts = np.unique(compared, axis=0, return_counts=True)
    if len(patterns) > MAX_PATTERNS:
        raise InputError(
            f"{len(patterns):,} items differ in who gave which label, "
            f"and the limit is {MAX_PATTERNS:,}; measure a part of them"
        )
    return Tally(patterns, resampled(counts, seed), len(labels))


def resampled(counts: np.ndarray, seed: int) -> np.ndarray:
    """The counts, and under them those of each draw, with replacement, of as many units."""
    draws = np.random.default_rng(seed).multinomial(counts.sum(), counts / counts.sum(), RESAMPLES)
    return np.vstack([counts, draws], dtype=float)
