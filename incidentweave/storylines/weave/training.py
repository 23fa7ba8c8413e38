"""Fitting weave to editors' timelines."""

from collections.abc import Collection, Sequence

import numpy as np
from msgspec.structs import astuple
from scipy.optimize import minimize
from scipy.special import expit

from incidentweave.incidents.weave.scorer import Examples, Scorer, fit_linear, fit_networks
from incidentweave.measures.rouge import n_grams, scored_tokens
from incidentweave.storylines.corpus import Corpus
from incidentweave.storylines.tasks import Task
from incidentweave.storylines.weave.evidence import PAIR_WEIGHT, Evidence
from incidentweave.storylines.weave.model import Model
from incidentweave.text.standing import Standing

_RIVALS = 15  # only the best few candidates of a day ever compete
_MOST_WORTH = 20  # so that a copy of the reference among the articles teaches no more than a match


class Lesson:
    """A task's evidence, with what its reference says of each day, term, pair and candidate."""

    def __init__(self, task: Task, stop_words: Collection[str]) -> None:
        corpus = Corpus(task.collection, task.span)
        self.evidence = Evidence(corpus)
        calendar, terms, pairs = self.evidence.calendar, self.evidence.terms, self.evidence.pairs
        entries = {
            day.toordinal(): [scored_tokens(sentence, stop_words) for sentence in text]
            for day, text in task.reference.by_date().items()
        }
        self.weight = (25 / len(entries)) ** 0.7  # a long timeline counts for little more
        self.is_chosen = np.isin(calendar.days, list(entries))
        grams = {
            day: n_grams(entry, 1) + n_grams(entry, 2)
            for day in np.flatnonzero(self.is_chosen).tolist()
            for entry in [entries[calendar.days[day]]]
        }
        token = ["".join(scored_tokens(word, stop_words)) for word in corpus.usual_words]

        def sample(days: np.ndarray, units: list[np.ndarray], share: float) -> Examples:
            """All cells that the editor used and a share of the others, as numbers of cells."""
            cells = np.flatnonzero(self.is_chosen[days])
            keys = zip(*([token[term] for term in each[cells]] for each in units), strict=True)
            truth = np.array([k in grams[d] for k, d in zip(keys, days[cells], strict=True)])
            kept = truth | (np.random.default_rng(0).random(len(cells)) < share)
            weights = self.weight * np.where(truth, 1, 1 / share)
            return Examples(cells[kept], truth[kept].astype(float), weights[kept])

        self.terms = sample(terms.day, [terms.unit], 0.15)
        self.pairs = sample(pairs.day, [terms.unit[cells] for cells in pairs.term_cells], 0.05)
        self.worth = np.full(len(calendar.sentence), np.nan)
        for candidate in np.flatnonzero(self.is_chosen[calendar.day_number]):
            sentence, wanted = calendar.sentence[candidate], grams[calendar.day_number[candidate]]
            if corpus.standing(sentence) is Standing.ALONE:
                own = [scored_tokens(corpus.texts[sentence], stop_words)]
                one, two = ((n_grams(own, n) & wanted).total() for n in (1, 2))
                self.worth[candidate] = min(one + PAIR_WEIGHT * two, _MOST_WORTH)


def train(lessons: Sequence[Lesson], held_out: Sequence[int] = ()) -> Model:
    of_terms = _joined([(each.terms, each.evidence.terms.features) for each in lessons])
    terms = _compact(_blend(fit_linear(of_terms, 30), fit_networks(of_terms, 150, 4, 8)))
    of_pairs = _joined(
        [
            (each.pairs, each.evidence.pairs.features(terms.probabilities(features)))
            for each in lessons
            for features in [each.evidence.terms.features]
        ]
    )
    pairs = _compact(fit_linear(of_pairs, 30))
    sentences = _fit_sentences(lessons, terms, pairs)
    return Model(fit_days(lessons), terms, pairs, sentences, np.array(held_out, dtype=np.uint32))


def fit_days(lessons: Sequence[Lesson], penalty: float = 3) -> np.ndarray:
    """Logistic regression, with an intercept for each task, as their lengths are given."""
    rows = np.vstack([each.evidence.days for each in lessons]).astype(float)
    truth = np.concatenate([each.is_chosen for each in lessons])
    task = np.repeat(np.arange(len(lessons)), [len(each.is_chosen) for each in lessons])
    # Stories that run for years have the fewest tasks to their topics, and count double.
    weights = np.array(
        [each.weight * (1 + (each.evidence.calendar.density < -1)) for each in lessons]
    )
    size = rows.shape[1]
    penalties = np.repeat([penalty, 0.1], [size, len(lessons)])

    def cost(free: np.ndarray) -> tuple[float, np.ndarray]:
        logits = rows @ free[:size] + free[size:][task]
        errors = weights[task] * (expit(logits) - truth)
        loss = weights[task] @ (np.logaddexp(0, logits) - truth * logits)
        slope = np.concatenate([errors @ rows, np.bincount(task, errors)])
        return loss + penalties @ free**2 / 2, slope + penalties * free

    return minimize(cost, np.zeros(len(penalties)), jac=True, method="L-BFGS-B").x[:size]


def _fit_sentences(lessons: Sequence[Lesson], terms: Scorer, pairs: Scorer) -> np.ndarray:
    """Ridge regression on how the forecast errs between the rivals for one day."""
    rows, errors = [], []
    for lesson in lessons:
        forecast, starts = lesson.evidence.forecast(terms, pairs), lesson.evidence.calendar.starts
        gains = forecast.worth - lesson.evidence.costs
        for day in np.flatnonzero(lesson.is_chosen):
            rivals = np.arange(starts[day], starts[day + 1])
            rivals = rivals[~np.isnan(lesson.worth[rivals])]
            rivals = rivals[np.argsort(-gains[rivals])[:_RIVALS]]
            if len(rivals):
                own, error = (
                    forecast.features[rivals],
                    lesson.worth[rivals] - forecast.worth[rivals],
                )
                rows.append(np.sqrt(lesson.weight) * (own - own.mean(axis=0)))
                errors.append(np.sqrt(lesson.weight) * (error - error.mean()))
    table = np.vstack(rows)
    ridge = table.T @ table + 300 * np.eye(table.shape[1])
    return np.linalg.solve(ridge, table.T @ np.concatenate(errors))


def _joined(parts: Sequence[tuple[Examples, np.ndarray]]) -> Examples:
    """From samples that hold numbers of cells, each with the features of all its cells."""
    whole = Examples.joined([Examples(rows[s.features], s.truth, s.weights) for s, rows in parts])
    return Examples(whole.features, whole.truth, whole.weights / whole.weights.mean())


def _blend(linear: Scorer, networks: Scorer) -> Scorer:
    output, bias = networks.output * 2 / 3, (linear.bias + 2 * networks.bias) / 3
    return Scorer(networks.hidden, networks.hidden_bias, output, linear.linear / 3, bias)


def _compact(scorer: Scorer) -> Scorer:
    return Scorer(*(array.astype(np.float32) for array in astuple(scorer)))
