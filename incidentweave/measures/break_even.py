"""The similarity at which a network becomes as useful as the articles, with its interval.

logit P(correct) = collection + is_network * (a + b * similarity), fitted by generalised estimating
equations with each participant as a cluster. The break-even is -a / b, with Fieller's interval.
"""

import warnings
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
import scipy  # It loads a submodule on first use, which spares the site's start.

LEVEL = 0.95
MIN_PARTICIPANTS = 10
_MIN_READINGS = 3  # of the articles, and of networks
Verdict = Literal["better", "worse", "same"]


class Reading(NamedTuple):
    participant: Hashable
    collection: Hashable
    similarity: float | None  # None for the articles
    correct: int
    questions: int


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Fit:
    """Shares of correct answers are for the average collection."""

    coefficients: np.ndarray  # one for each collection, then a and b
    covariance: np.ndarray
    quantile: float
    tested: tuple[float, float]  # the least and the greatest similarity

    def share_correct(self, similarity: float | None) -> Estimate:
        count = len(self.coefficients) - 2
        row = np.array([1 / count] * count + ([0, 0] if similarity is None else [1, similarity]))
        margin = self.quantile * np.sqrt(row @ self.covariance @ row)
        logits = row @ self.coefficients + np.array([0, -margin, margin])
        return Estimate(*scipy.special.expit(logits).tolist())


class BreakEven(NamedTuple):
    estimate: Estimate | None
    fit: Fit | None
    why_not: str = ""


def break_even(readings: Sequence[Reading]) -> BreakEven:
    if lack := _what_is_lacking(readings):
        return BreakEven(None, None, lack)
    if (fit := _fit(readings)) is None:
        why = "The model cannot be fitted: too few readings differ, in condition or in result."
        return BreakEven(None, None, why)
    a, b = fit.coefficients[-2:]
    (aa, ab), (_, bb) = fit.covariance[-2:, -2:] * fit.quantile**2
    if b <= 0 or b**2 <= bb:
        return BreakEven(None, fit, "Better networks did not clearly give more correct answers.")
    if not fit.tested[0] <= -a / b <= fit.tested[1]:
        did, side = ("better", "below") if -a / b < fit.tested[0] else ("worse", "above")
        why = f"By the model, networks did {did} than the articles at every similarity tested."
        return BreakEven(None, fit, f"{why} Any break-even lies {side} that range.")
    low, high = np.sort(np.roots([b**2 - bb, 2 * (a * b - ab), a**2 - aa]).real).clip(0, 1)
    return BreakEven(Estimate(float(-a / b), float(low), float(high)), fit)


def against_articles(correct: float, with_articles: float) -> Verdict:
    """The marks of the paper's Table 3."""
    return "better" if correct > with_articles else "worse" if correct < with_articles else "same"


def _what_is_lacking(readings: Sequence[Reading]) -> str:
    similarities = [each.similarity for each in readings if each.similarity is not None]
    if len({each.participant for each in readings}) < MIN_PARTICIPANTS:
        return f"It takes at least {MIN_PARTICIPANTS} participants."
    if min(len(similarities), len(readings) - len(similarities)) < _MIN_READINGS:
        return (
            f"It takes at least {_MIN_READINGS} readings of the articles, and as many of networks."
        )
    return "" if len(set(similarities)) > 1 else "It takes networks of two similarities or more."


def _fit(readings: Sequence[Reading]) -> Fit | None:
    from statsmodels.genmod.cov_struct import Exchangeable
    from statsmodels.genmod.families import Binomial
    from statsmodels.genmod.generalized_estimating_equations import GEE

    collections = list(dict.fromkeys(each.collection for each in readings))
    people = {key: n for n, key in enumerate(dict.fromkeys(each.participant for each in readings))}
    design = np.array(
        [
            [each.collection == key for key in collections]
            + [each.similarity is not None, each.similarity or 0]
            for each in readings
        ],
        dtype=float,
    )
    if np.linalg.matrix_rank(design) < design.shape[1] or len(people) <= design.shape[1]:
        return None
    shares = np.array([each.correct / each.questions for each in readings])
    groups = np.array([people[each.participant] for each in readings])
    # With one reading each, there is no correlation to estimate.
    structure = Exchangeable() if len(readings) - len(people) >= MIN_PARTICIPANTS else None
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        try:
            model = GEE(shares, design, groups, family=Binomial(), cov_struct=structure)
            result = model.fit(cov_type="bias_reduced")
        except (np.linalg.LinAlgError, ValueError):
            return None
    if result is None or not result.converged or not np.isfinite(result.cov_params()).all():
        return None
    tested = design[design[:, -2] == 1, -1]
    quantile = scipy.special.stdtrit(len(people) - design.shape[1], (1 + LEVEL) / 2)
    return Fit(result.params, result.cov_params(), quantile, (tested.min(), tested.max()))
