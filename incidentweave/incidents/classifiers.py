"""The passage classifiers of Feng and Allan, section 5.2.1: BoosTexter, SVM and MaxEnt."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

import numpy as np
from msgspec import Struct, json
from scipy import sparse
from scipy.special import expit

from incidentweave.collection import Passage
from incidentweave.incidents.parameters import ClassifierName
from incidentweave.text.actions import VIOLENT
from incidentweave.text.facts import Facts
from incidentweave.text.lexicon import DATA, verb_stems
from incidentweave.text.terms import stemmer, word_set, words

CLASSIFIERS_FILE = DATA / "classifiers.json"

_LIGHT_VERBS = word_set(
    "be am is are was were been being do does did done doing have has had having "
    "say says said saying"
)
_UNCERTAIN = word_set(
    "likely unlikely may might can could would often sometimes perhaps maybe possibly possible "
    "probably apparently allegedly reportedly seem seems appear appears usually if whether"
)
_ROUNDS = 300
_MAX_NGRAM = 3
_CUTS_PER_FEATURE = 32


class Features(Struct, frozen=True):
    """One row for each passage."""

    numbers: np.ndarray
    ngrams: list[set[str]]


def features_of(passages: Sequence[Passage], facts: Sequence[Facts]) -> Features:
    stem = stemmer().stemWords
    numbers, ngrams = [], []
    for passage, known in zip(passages, facts, strict=True):
        terms = words(passage.text)
        violent = sum(name in VIOLENT for name in known.actions)
        verbs = max(len(known.actions), sum(each in verb_stems() for each in stem(terms)))
        shares = [
            violent / max(1, verbs),
            *(
                sum(t in kind for t in terms) / max(1, len(terms))
                for kind in (_LIGHT_VERBS, _UNCERTAIN)
            ),
        ]
        named = known.characters, known.places, [stamp.text for stamp in known.time_stamps]
        products = [*(a * b for a, b in combinations(shares, 2)), float(np.prod(shares))]
        numbers.append([len(terms), *(len(words(" ".join(n))) for n in named), *shares, *products])
        ngrams.append(
            {
                " ".join(terms[start : start + size])
                for size in range(1, _MAX_NGRAM + 1)
                for start in range(len(terms) - size + 1)
            }
        )
    return Features(np.array(numbers, dtype=float), ngrams)


class Classifier(Struct, frozen=True, omit_defaults=True):
    """All three are sums: of numeric features, of stumps on them, and of n-grams present."""

    bias: float
    linear: list[float] = []
    stumps: list[tuple[int, float, float]] = []  # feature, cut, and the weight above the cut
    ngrams: dict[str, float] = {}

    def scores(self, features: Features) -> np.ndarray:
        """From 0 to 1, with the boundary between the classes at a half."""
        sums = (
            np.array(
                [
                    sum(map(self.ngrams.__getitem__, sorted(self.ngrams.keys() & present)))
                    for present in features.ngrams
                ]
            )
            + self.bias
        )
        if self.linear:
            sums += features.numbers @ self.linear
        for feature, cut, weight in self.stumps:
            sums += weight * (features.numbers[:, feature] > cut)
        return expit(sums)


@cache
def shipped_classifiers() -> dict[ClassifierName, Classifier]:
    return json.decode(CLASSIFIERS_FILE.read_bytes(), type=dict[ClassifierName, Classifier])


class TrainingSet:
    """Judged passages, indexed once so that each fold of a cross-validation is quick."""

    def __init__(self, features: Features, truth: np.ndarray) -> None:
        from sklearn.feature_extraction.text import CountVectorizer

        self.numbers, self.truth = features.numbers, truth
        # An n-gram in every passage keeps the vocabulary from being empty.
        indexer = CountVectorizer(analyzer=lambda present: [*present, ""], min_df=2)
        self._present = sparse.csr_array(indexer.fit_transform(features.ngrams))
        self._ngrams = indexer.get_feature_names_out().tolist()

    def fit(self, name: ClassifierName, rows: np.ndarray) -> Classifier:
        from sklearn.linear_model import LogisticRegression
        from sklearn.svm import LinearSVC

        truth = self.truth[rows]
        if truth.all() or not truth.any():
            return Classifier(bias=10.0 if truth.any() else -10.0)
        if name == "boostexter":
            return self._boost(rows)
        numbers = self.numbers[rows]
        centre, scale = numbers.mean(axis=0), np.maximum(numbers.std(axis=0), 1e-6)
        learner = LinearSVC(random_state=0) if name == "svm" else LogisticRegression()
        learner.fit((numbers - centre) / scale, truth)
        linear = learner.coef_[0] / scale
        return Classifier(float(learner.intercept_[0] - linear @ centre), linear.tolist())

    def _boost(self, rows: np.ndarray) -> Classifier:
        """Real AdaBoost over stumps, as in BoosTexter (Schapire and Singer, 2000)."""
        numbers, truth = self.numbers[rows], self.truth[rows]
        levels = np.linspace(0, 1, _CUTS_PER_FEATURE, endpoint=False)
        cuts = [
            (feature, float(cut))
            for feature, column in enumerate(numbers.T)
            for cut in np.unique(np.quantile(column, levels))
        ]
        above = np.column_stack([numbers[:, feature] > cut for feature, cut in cuts])
        # Only n-grams that these rows repeat, so that nothing of the others shapes the model.
        known = np.flatnonzero(self._present[rows].sum(axis=0) >= 2)
        tests = sparse.hstack([sparse.csr_array(above), self._present[rows][:, known]]).T
        tests = sparse.csr_array(tests, dtype=float)
        by_class = [tests[:, np.flatnonzero(truth == side)] for side in (True, False)]
        weights = np.full(len(truth), 1 / len(truth))
        smoothing = 1 / len(truth)
        bias, chosen = 0.0, np.zeros(tests.shape[0])
        for _ in range(_ROUNDS):
            yes, no = by_class[0] @ weights[truth], by_class[1] @ weights[~truth]
            other_yes = np.maximum(weights[truth].sum() - yes, 0)
            other_no = np.maximum(weights[~truth].sum() - no, 0)
            best = np.argmin(np.sqrt(yes * no) + np.sqrt(other_yes * other_no))
            passed = np.log((yes[best] + smoothing) / (no[best] + smoothing))
            failed = np.log((other_yes[best] + smoothing) / (other_no[best] + smoothing))
            votes = np.full(len(truth), failed)
            votes[tests.indices[tests.indptr[best] : tests.indptr[best + 1]]] = passed
            weights *= np.exp(np.where(truth, -votes, votes) / 2)
            weights /= weights.sum()
            bias += failed
            chosen[best] += passed - failed
        used = [(test, round(float(chosen[test]), 4)) for test in np.flatnonzero(chosen).tolist()]
        ngrams = {self._ngrams[known[t - len(cuts)]]: w for t, w in used if t >= len(cuts)}
        return Classifier(
            bias=float(bias) + ngrams.pop("", 0),
            stumps=[(*cuts[test], weight) for test, weight in used if test < len(cuts)],
            ngrams=ngrams,
        )
