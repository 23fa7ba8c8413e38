"""The mixture-event-aspect model (Huang and Huang, section 3.1)."""

import numpy as np
from scipy import sparse
from scipy.special import gammaln

from incidentweave.matrices import row_numbers
from incidentweave.progress import Progress, silent
from incidentweave.storylines.minka import asymmetric_prior, symmetric_prior
from incidentweave.storylines.parameters import MeaParameters
from incidentweave.storylines.sampler import Choices, Counts, Priors, Text, sweep

_SWEEPS_BETWEEN_ESTIMATES = 20


def as_text(counts: sparse.csr_array, days: np.ndarray) -> tuple[Text, np.ndarray]:
    """From term counts by sentence. Terms are renumbered, and their old numbers returned."""
    counts = counts.sorted_indices()
    used, terms = np.unique(counts.indices, return_inverse=True)
    times = counts.data.astype(np.int64)
    lengths = np.bincount(row_numbers(counts), times, counts.shape[0]).astype(np.int64)
    starts = np.append(0, np.cumsum(lengths))
    return Text(np.repeat(terms, times).astype(np.uint32), starts, days.astype(np.int64)), used


class Chain:
    """A run of the sampler."""

    def __init__(self, text: Text, shape: MeaParameters, seed: int) -> None:
        self.text, self.shape, self.priors = text, shape, Priors()
        self._random = random = np.random.default_rng(seed)
        size = len(text.day)
        # Local aspects start as stretches of time, which the sampler would be slow to find.
        stretch = shape.global_aspects + np.arange(size) * shape.local_aspects // size
        anywhere = random.integers(shape.global_aspects, size=size)
        self.choices = Choices(
            aspect=np.where(random.random(size) < 0.5, anywhere, stretch),
            offset=random.integers(shape.window, size=size),
            in_aspect=random.integers(2, size=len(text.terms), dtype=np.uint8),
        )
        self.counts = tally(text, self.choices, shape)

    def run(self, progress: Progress = silent) -> None:
        for done in range(1, self.shape.sweeps + 1):
            self.sweep()
            if done % _SWEEPS_BETWEEN_ESTIMATES == 0:
                self.estimate_priors()
            progress(done / self.shape.sweeps, "Finding aspects")

    def sweep(self) -> None:
        seed = self._random.integers(2**64, dtype=np.uint64)
        sweep(self.text, self.choices, self.counts, self.priors, seed)

    def estimate_priors(self) -> None:
        old = self.priors._asdict()
        new = {
            name: symmetric_prior(rows, old[name]) for name, rows in _samples(self.counts).items()
        }
        start = np.array([old["mix_global"], old["mix_local"]])
        mix_global, mix_local = asymmetric_prior(self.counts.window_scope, start).tolist()
        self.priors = Priors(mix_global=mix_global, mix_local=mix_local, **new)

    def log_joint(self) -> float:
        """The log chance of the words and the hidden variables, which levels off as it settles."""
        priors = self.priors
        samples = [(rows, getattr(priors, name)) for name, rows in _samples(self.counts).items()]
        samples.append((self.counts.window_scope, [priors.mix_global, priors.mix_local]))
        total = 0.0
        for rows, prior in samples:
            alphas = np.broadcast_to(prior, rows.shape[1])
            total += (gammaln(rows + alphas) - gammaln(alphas)).sum()
            total -= (gammaln(rows.sum(axis=1) + alphas.sum()) - gammaln(alphas.sum())).sum()
        return float(total)


def count_cells(shape: tuple[int, ...], *indices: np.ndarray) -> np.ndarray:
    """An array that holds how often each of its cells is named by the indices."""
    cells = np.ravel_multi_index(indices, shape)
    return np.bincount(cells, minlength=np.prod(shape)).reshape(shape).astype(float)


def tally(text: Text, choices: Choices, shape: MeaParameters) -> Counts:
    globals_, size = shape.global_aspects, shape.global_aspects + shape.local_aspects
    vocabulary, days = int(text.terms.max(initial=0)) + 1, int(text.day.max()) + 1
    aspect, is_own = choices.aspect, choices.in_aspect > 0
    of_token = np.repeat(aspect, np.diff(text.starts))[is_own]
    window, windows, is_local = (
        text.day + choices.offset,
        days + shape.window - 1,
        aspect >= globals_,
    )
    return Counts(
        term_aspect=count_cells((vocabulary, size), text.terms[is_own], of_token).astype(
            np.float32
        ),
        aspect_tokens=count_cells((size,), of_token),
        background=count_cells((vocabulary,), text.terms[~is_own]),
        day_offset=count_cells((days, shape.window), text.day, choices.offset),
        window_scope=count_cells((windows, 2), window, is_local.astype(int)),
        window_local=count_cells(
            (windows, shape.local_aspects), window[is_local], aspect[is_local] - globals_
        ),
        global_sentences=count_cells((globals_,), aspect[~is_local]),
    )


def _samples(counts: Counts) -> dict[str, np.ndarray]:
    """For each symmetric prior, a row of counts for each distribution drawn from it."""
    return {
        "alpha_global": counts.global_sentences[None],
        "alpha_local": counts.window_local,
        "beta": np.vstack([counts.term_aspect.T, counts.background]),
        "gamma": np.array([[counts.background.sum(), counts.aspect_tokens.sum()]]),
        "lambda_": counts.day_offset,
    }
