"""A Dirichlet prior from counts, by Minka's fixed point ("Estimating a Dirichlet distribution")."""

import numpy as np
from scipy.special import digamma

# With one sample, or samples that are all alike, the likeliest prior is infinite.
_LEAST, _MOST = 1e-3, 100.0
_STEPS = 20


def symmetric_prior(counts: np.ndarray, start: float) -> float:
    """`counts` has a row for each sample."""
    cells, samples, size, prior = _tally(counts), _tally(counts.sum(axis=1)), counts.shape[1], start
    for _ in range(_STEPS if counts.any() else 0):
        step = _rise(cells, prior) / (size * _rise(samples, size * prior))
        prior = min(max(prior * step, _LEAST), _MOST)
    return float(prior)


def asymmetric_prior(counts: np.ndarray, start: np.ndarray) -> np.ndarray:
    """`counts` has a row for each sample."""
    columns, samples, prior = [_tally(each) for each in counts.T], _tally(counts.sum(axis=1)), start
    for _ in range(_STEPS):
        rises = np.array([_rise(*each) for each in zip(columns, prior, strict=True)])
        prior = (prior * rises / _rise(samples, prior.sum())).clip(_LEAST, _MOST)
    return prior


def _tally(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Zeros add nothing to the sums, and most of the other counts are the same few numbers."""
    values, times = np.unique(counts[counts > 0], return_counts=True)
    return values.astype(float), times


def _rise(tally: tuple[np.ndarray, np.ndarray], prior: float) -> float:
    values, times = tally
    return float(times @ (digamma(values + prior) - digamma(prior)))
