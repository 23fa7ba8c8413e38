"""Step 1: is a passage on subject?

One word is enough to put a passage on subject, so each word gets a score, and the passage takes
their soft maximum. The words that count differ between a local crime report and world news, so
there are two sets of weights, blended by how much the article reads like each.
"""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from scipy import sparse
from scipy.special import expit

from incidentweave.incidents.weave.cues import Cues, Keys
from incidentweave.progress import Progress, silent

_BAG_SCALE = 0.15  # A word counts far less in the bag than as the passage's trigger.
_SETTING_SCALE = 0.7
_WORD_BIAS = -5.0
_PENALTY = 0.5
_STEPS = 150


class Setting(Struct, frozen=True):
    """How much an article reads like a local crime report, from 0 to 1."""

    keys: Keys
    weights: np.ndarray
    bias: np.ndarray

    def of(self, cues: Cues) -> np.ndarray:
        return expit(cues.of_articles(self.keys) @ self.weights + self.bias)


class PassageFilter(Struct, frozen=True):
    """Each array of weights has two columns: local crime, and world news."""

    keys: Keys
    weights: np.ndarray
    bias: np.ndarray

    def probabilities(self, cues: Cues, setting: np.ndarray) -> np.ndarray:
        design = _Design([cues], [setting], self.keys)
        return expit(design.logits(self.weights, self.bias)[0])


class Answers(Struct, frozen=True):
    """One collection's gold for step 1. A passage that nobody judged has weight 0."""

    cues: Cues
    setting: np.ndarray
    on_subject: np.ndarray
    weights: np.ndarray


def fit_setting(local: Sequence[Cues], world: Sequence[Cues]) -> Setting:
    from sklearn.linear_model import LogisticRegression

    keys = _common_keys([*local, *world], at_least=10)
    sides = [sparse.vstack([cues.of_articles(keys) for cues in side]) for side in (world, local)]
    labels = np.repeat([0, 1], [side.shape[0] for side in sides])
    fitted = LogisticRegression(C=100, max_iter=500).fit(sparse.vstack(sides), labels)
    used = fitted.coef_[0] != 0
    return Setting(keys[used], fitted.coef_[0][used], fitted.intercept_)


def fit_filter(
    answers: Sequence[Answers], start: PassageFilter | None = None, progress: Progress = silent
) -> PassageFilter:
    """Penalised maximum likelihood. The penalty pulls towards `start`, or else towards zero."""
    from scipy.optimize import minimize

    keys = _common_keys([each.cues for each in answers], at_least=2)
    keys = keys if start is None else np.union1d(keys, start.keys)
    prior = np.zeros((len(keys) + 1, 2))  # the last row is the bias
    if start is not None:
        prior[np.searchsorted(keys, start.keys)], prior[-1] = start.weights, start.bias
    design = _Design([each.cues for each in answers], [each.setting for each in answers], keys)
    truth = np.concatenate([each.on_subject for each in answers])
    weights = np.concatenate([each.weights for each in answers])
    # Three free values for each cue: one that both settings share, and one for each alone.
    spread = np.array([[1, 1], [_SETTING_SCALE, 0], [0, _SETTING_SCALE]])
    steps = iter(np.linspace(0, 1, _STEPS))

    def cost(free: np.ndarray) -> tuple[float, np.ndarray]:
        table = prior + free.reshape(-1, 3) @ spread
        logits, shares = design.logits(table[:-1], table[-1])
        loss = weights @ np.logaddexp(0, np.where(truth, -logits, logits))
        slope = design.gradient(weights * (expit(logits) - truth), shares) @ spread.T
        return loss + _PENALTY / 2 * free @ free, slope.ravel() + _PENALTY * free

    fitted = minimize(
        cost,
        np.zeros(len(prior) * 3),
        jac=True,
        method="L-BFGS-B",
        options={"maxiter": _STEPS},
        callback=lambda _: progress(next(steps, 1), "Training the filter"),
    )
    table = prior + fitted.x.reshape(-1, 3) @ spread
    used = np.abs(table[:-1]).max(axis=1) > 0.01
    used[0] = True  # so that `keys` is never empty
    return PassageFilter(keys[used], table[:-1][used], table[-1])


def _common_keys(all_cues: Sequence[Cues], at_least: int) -> Keys:
    keys, counts = np.unique(np.concatenate([cues.keys() for cues in all_cues]), return_counts=True)
    return keys[counts >= min(at_least, counts.max())]


class _Design:
    """The cues of some collections as matrices, with the model's score and its derivative."""

    def __init__(self, all_cues: Sequence[Cues], settings: Sequence[np.ndarray], keys: Keys):
        self.words = sparse.vstack([cues.of_words(keys) for cues in all_cues], format="csr")
        self.bags = _BAG_SCALE * sparse.vstack([cues.of_passages(keys) for cues in all_cues])
        slots = np.concatenate([np.bincount(cues.passage_of) for cues in all_cues])
        self.passage_of = np.repeat(np.arange(len(slots)), slots)
        pairs = zip(all_cues, settings, strict=True)
        local = np.concatenate([setting[cues.article_of] for cues, setting in pairs])
        self.blend = np.column_stack([local, 1 - local])
        self.word_blend = self.blend[self.passage_of]

    def logits(self, weights: np.ndarray, bias: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each passage's logit, and each word's share of its passage's soft maximum."""
        scores = np.einsum("ij,ij->i", self.words @ weights, self.word_blend) + _WORD_BIAS
        odds = np.exp(scores.clip(-30, 30))
        totals = np.bincount(self.passage_of, odds)
        rest = ((self.bags @ weights + bias) * self.blend).sum(axis=1)
        return np.log(totals) + rest, odds / totals[self.passage_of]

    def gradient(self, errors: np.ndarray, shares: np.ndarray) -> np.ndarray:
        of_passages = errors[:, None] * self.blend
        of_words = (shares * errors[self.passage_of])[:, None] * self.word_blend
        return np.vstack([self.words.T @ of_words + self.bags.T @ of_passages, of_passages.sum(0)])
