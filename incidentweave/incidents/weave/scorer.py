"""A probability from a row of features: an average of small neural networks, held as arrays."""

import warnings
from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from scipy.special import expit


class Examples(Struct, frozen=True):
    features: np.ndarray
    truth: np.ndarray  # from 0 to 1
    weights: np.ndarray

    @classmethod
    def joined(cls, parts: "Sequence[Examples]") -> "Examples":
        columns = ([getattr(part, name) for part in parts] for name in cls.__struct_fields__)
        return cls(*map(np.concatenate, columns))

    def mirrored(self) -> "Examples":
        """With each row also negated and its truth reversed, so that a fit favours no side."""
        return self.joined([self, Examples(-self.features, 1 - self.truth, self.weights)])

    def as_binary(self) -> "Examples":
        """Each row twice, as a yes and as a no, weighted by its truth."""
        weights = np.concatenate([self.weights * self.truth, self.weights * (1 - self.truth)])
        truth = np.repeat([1, 0], len(self.truth))
        kept = weights > 0
        return Examples(np.tile(self.features, (2, 1))[kept], truth[kept], weights[kept])


class Scorer(Struct, frozen=True):
    """logit = relu(x · hidden + hidden_bias) · output + x · linear + bias"""

    hidden: np.ndarray
    hidden_bias: np.ndarray
    output: np.ndarray
    linear: np.ndarray
    bias: np.ndarray

    def logits(self, features: np.ndarray) -> np.ndarray:
        units = np.maximum(features @ self.hidden + self.hidden_bias, 0)
        return units @ self.output + features @ self.linear + self.bias

    def probabilities(self, features: np.ndarray) -> np.ndarray:
        return expit(self.logits(features))


def fit_linear(examples: Examples, penalty: float, start: Scorer | None = None) -> Scorer:
    """Logistic regression. With `start`, it learns a correction that is added to that scorer."""
    from scipy.optimize import minimize

    centre, scale = _standardised(examples.features)
    rows = np.column_stack([(examples.features - centre) / scale, np.ones(len(examples.truth))])
    if start is None:
        empty = np.zeros(0)
        start = Scorer(np.zeros((len(scale), 0)), empty, empty, 0 * scale, np.zeros(1))
    offsets = start.logits(examples.features)
    penalties = np.append(np.full(len(scale), penalty), penalty / 100)

    def cost(free: np.ndarray) -> tuple[float, np.ndarray]:
        logits = rows @ free + offsets
        loss = examples.weights @ (np.logaddexp(0, logits) - examples.truth * logits)
        slope = (examples.weights * (expit(logits) - examples.truth)) @ rows
        return loss + penalties @ free**2 / 2, slope + penalties * free

    free = minimize(cost, np.zeros(len(penalties)), jac=True, method="L-BFGS-B").x
    linear = free[:-1] / scale
    bias = start.bias + free[-1] - linear @ centre
    return Scorer(start.hidden, start.hidden_bias, start.output, start.linear + linear, bias)


def fit_networks(examples: Examples, penalty: float, count: int = 8, units: int = 12) -> Scorer:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier

    centre, scale = _standardised(examples.features)
    binary = examples.as_binary()
    rows = ((binary.features - centre) / scale).astype(np.float32)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        networks = [
            MLPClassifier(
                (units,), alpha=penalty, solver="lbfgs", max_iter=60, random_state=seed
            ).fit(rows, binary.truth, sample_weight=binary.weights)
            for seed in range(count)
        ]
    hidden = np.hstack([each.coefs_[0] for each in networks]) / scale[:, None]
    return Scorer(
        hidden=hidden,
        hidden_bias=np.concatenate([each.intercepts_[0] for each in networks]) - centre @ hidden,
        output=np.concatenate([each.coefs_[1][:, 0] for each in networks]) / count,
        linear=np.zeros(len(scale)),
        bias=np.mean([each.intercepts_[1] for each in networks], axis=0),
    )


def _standardised(features: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    # The floor keeps a feature that hardly varies in training from getting a huge weight.
    return features.mean(axis=0), np.maximum(features.std(axis=0), 0.05)
