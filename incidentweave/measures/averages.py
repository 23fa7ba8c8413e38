"""Scores over many collections: averages, paired tests, and the scores of step 1."""

from collections.abc import Iterable, Sequence
from statistics import fmean

import numpy as np
import scipy  # It loads a submodule on first use, which spares the site's start.
from msgspec import Struct
from msgspec.structs import replace

from incidentweave.measures.network_scores import Scores
from incidentweave.network import Network

_NO_LINK_SCORES = dict.fromkeys(
    ["link_precision", "link_recall", "link_direction_error", "mean_link", "mean_all"]
)


def for_averaging(scores: Scores, gold: Network) -> Scores:
    """A collection with no gold links is left out of the link and Mean_all averages."""
    return scores if gold.strong_links else replace(scores, **_NO_LINK_SCORES)


def average(values: Iterable[float | None]) -> float | None:
    """Of the values that are defined."""
    defined = [value for value in values if value is not None]
    return fmean(defined) if defined else None


def p_of_no_gain(higher: Sequence[float | None], lower: Sequence[float | None]) -> float | None:
    """A one-tailed paired t-test, over the pairs in which both values are defined."""
    pairs = zip(higher, lower, strict=True)
    gains = np.array([one - other for one, other in pairs if one is not None and other is not None])
    if len(gains) < 2 or np.ptp(gains) < 1e-12:
        return None
    return float(scipy.stats.ttest_1samp(gains, 0, alternative="greater").pvalue)


class FilterScores(Struct, frozen=True):
    f1: float | None
    precision: float | None
    recall: float | None
    error: float | None


def filter_scores(truth: np.ndarray, kept: np.ndarray) -> FilterScores:
    """From two arrays of booleans, with an entry for each judged passage."""
    hits = (truth & kept).sum()
    ratios = [
        (2 * hits, truth.sum() + kept.sum()),
        (hits, kept.sum()),
        (hits, truth.sum()),
        ((truth != kept).sum(), len(truth)),
    ]
    return FilterScores(*(float(part / whole) if whole else None for part, whole in ratios))


def step_one(gold: Network, references: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """For each reference: was it judged, and is it on subject?"""
    judged, relevant = set(references if gold.judged is None else gold.judged), set(gold.relevant)
    is_judged = np.array([ref in judged for ref in references], dtype=bool)
    return is_judged, np.array([ref in relevant for ref in references], dtype=bool)
