from collections import Counter
from itertools import product

import numpy as np
import pytest
from scipy import sparse
from scipy.stats import entropy

from incidentweave.storylines.lexrank import lexrank
from incidentweave.storylines.limits import Budget
from incidentweave.storylines.mea_opt import Divergence
from incidentweave.storylines.p_median import Solution, solve
from incidentweave.text.weights import to_unit_length


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    "budget", [Budget(per_date=4, dates=1), Budget(dates=3, per_date=1), Budget(words=40)]
)
def test_the_search_finds_what_brute_force_finds(seed, budget):
    random = np.random.default_rng(seed)
    costs = [random.random((12, width)).astype(np.float32) for width in (5, 4, 2)]
    words, days = random.integers(8, 15, size=11), random.integers(4, size=11)

    def fits(chosen):
        on_day = Counter(days[chosen].tolist())
        used = len(on_day), max(on_day.values(), default=0), words[chosen].sum()
        limits = budget.dates, budget.per_date, budget.words
        return all(not most or n <= most for n, most in zip(used, limits, strict=True))

    def cost(chosen):
        groups = zip(costs, np.split(chosen, [5, 9]), strict=True)
        return sum((c[:, own].min(1) if own.any() else c.max(1)).sum() for c, own in groups)

    choices = filter(fits, np.array(list(product([False, True], repeat=11))))
    solution = Solution(costs, words, days)
    solve(solution, budget, seed)
    assert fits(solution.chosen)
    assert solution.cost == pytest.approx(cost(solution.chosen), rel=1e-5)
    assert solution.cost == pytest.approx(min(map(cost, choices)), rel=1e-5)
    assert sorted(solution.best_first()) == np.flatnonzero(solution.chosen).tolist()


@pytest.fixture
def counts():
    return np.random.default_rng(0).poisson(0.6, (12, 9)) + np.eye(12, 9)


def test_lexrank_equals_pagerank_on_the_dense_graph_of_each_group(counts):
    groups, vectors = np.arange(12) % 2, to_unit_length(sparse.csr_array(counts))
    edges = (vectors @ vectors.T).toarray() * np.equal.outer(groups, groups) * (1 - np.eye(12))
    expected = np.linalg.solve(np.eye(12) - 0.85 * edges / edges.sum(axis=0), np.full(12, 0.15))
    assert lexrank(vectors, groups) == pytest.approx(expected, abs=1e-4)


def test_the_sparse_divergence_equals_the_textbook_one(counts):
    smoothed = (counts / counts.sum(axis=1)[:, None] + counts.sum(axis=0) / counts.sum()) / 2
    expected = [[entropy(s, z) for s in smoothed[:3]] for z in smoothed]
    found = Divergence(sparse.csr_array(counts)).between(np.arange(3), np.arange(12))
    assert found == pytest.approx(np.array(expected), abs=1e-9)
