"""The p-median problem, for groups that share one budget, in the manner of POPSTAR.

Resende and Werneck (2004): randomised greedy starts, swap search, and path relinking with a pool
of the best solutions. A move costs the size of the groups that it touches.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

import numpy as np
from msgspec.structs import astuple
from numba import njit

from incidentweave.progress import Progress, silent
from incidentweave.storylines.limits import Budget

_STARTS, _POOL = 16, 4
_NO_LIMIT = 2**60
_NONE = -1


class Solution:
    """A choice of candidates, with what any one change would gain or lose.

    `costs` has a matrix for each group, with a row for each member and a column for each of its
    candidates. A member whose group has none chosen pays for its costliest.
    """

    def __init__(self, costs: Sequence[np.ndarray], words: np.ndarray, days: np.ndarray) -> None:
        self._costs, self._words = costs, words
        self._days = np.unique(days, return_inverse=True)[1]
        self._unserved = [each.max(axis=1) for each in costs]
        widths = [each.shape[1] for each in costs]
        self._starts = np.cumsum([0, *widths])
        self._slices = [slice(*ends) for ends in pairwise(self._starts)]
        self._group = np.repeat(np.arange(len(costs)), widths)
        self.chosen = np.zeros(len(words), dtype=bool)
        self._gain, self._loss = np.zeros((2, len(words)))
        self._regained = np.zeros((len(words), max(widths)))
        self._totals = np.zeros(len(costs))
        for group in range(len(costs)):
            self._refresh(group)

    @property
    def cost(self) -> float:
        return float(self._totals.sum())

    def become(self, chosen: np.ndarray) -> None:
        changed = np.unique(self._group[chosen != self.chosen])
        self.chosen = chosen.copy()
        for group in changed:
            self._refresh(group)

    def flip(self, *candidates: int) -> None:
        real = [each for each in candidates if each != _NONE]
        self.chosen[real] ^= True
        for group in set(self._group[real]):
            self._refresh(group)

    def best_move(
        self, budget: Budget, may_add: np.ndarray, may_drop: np.ndarray
    ) -> tuple[int, int, float]:
        """The candidates to add and to drop, either of which may be none, and what that saves."""
        limits = tuple(min(each or _NO_LIMIT, _NO_LIMIT) for each in astuple(budget))
        candidates = self._words, self._days, self._group, self._starts
        changes = self._gain, self._loss, self._regained
        adds, drops = np.flatnonzero(may_add & ~self.chosen), np.flatnonzero(may_drop & self.chosen)
        drops = drops[np.argsort(self._loss[drops], kind="stable")]
        return _best_move(adds, drops, self.chosen, candidates, changes, limits)

    def best_first(self) -> list[int]:
        """The chosen candidates. The one that would be missed least comes last."""
        whole, dropped = self.chosen.copy(), []
        while self.chosen.any():
            dropped.append(int(np.where(self.chosen, self._loss, np.inf).argmin()))
            self.flip(dropped[-1])
        self.become(whole)
        return dropped[::-1]

    def others_by_gain(self) -> Iterator[int]:
        """Each candidate left, once. Gains follow any `flip` that is made between two steps."""
        is_left = ~self.chosen
        while is_left.any():
            best = int(np.where(is_left, self._gain, -1).argmax())
            is_left[best] = False
            yield best

    def _refresh(self, group: int) -> None:
        own = self._slices[group]
        changes = self._gain[own], self._loss[own], self._regained[own]
        costs, unserved = self._costs[group], self._unserved[group]
        self._totals[group] = _assess(costs, unserved, self.chosen[own], *changes)


def solve(solution: Solution, budget: Budget, seed: int, progress: Progress = silent) -> None:
    """Leave the solution at the cheapest choice that was found."""
    random = np.random.default_rng(seed)
    pool: dict[bytes, tuple[float, np.ndarray]] = {}

    def improve_and_keep() -> None:
        _swap_search(solution, budget)
        pool[solution.chosen.tobytes()] = solution.cost, solution.chosen.copy()

    def elite() -> list[np.ndarray]:
        return [chosen for _, chosen in sorted(pool.values(), key=lambda each: each[0])[:_POOL]]

    for start in range(_STARTS):
        progress(start / _STARTS, "Choosing sentences")
        _greedy_start(solution, budget, random)
        improve_and_keep()
        guides = elite()
        _relink(solution, budget, guides[random.integers(len(guides))])
        improve_and_keep()
    for one, other in combinations(elite(), 2):
        solution.become(one)
        _relink(solution, budget, other)
        improve_and_keep()
    solution.become(elite()[0])


def _greedy_start(solution: Solution, budget: Budget, random: np.random.Generator) -> None:
    """Each step takes the best of a small random sample."""
    size = len(solution.chosen)
    nothing = np.zeros(size, dtype=bool)
    solution.become(nothing)
    while True:
        sample = nothing.copy()
        sample[random.integers(size, size=math.ceil(math.log2(size + 1)))] = True
        add, _, _ = solution.best_move(budget, sample, nothing)
        if add == _NONE:
            return
        solution.flip(add)


def _swap_search(solution: Solution, budget: Budget) -> None:
    anything = np.ones(len(solution.chosen), dtype=bool)
    while True:
        add, drop, saving = solution.best_move(budget, anything, anything)
        if saving <= 1e-6 * solution.cost + 1e-12:
            return
        solution.flip(add, drop)


def _relink(solution: Solution, budget: Budget, guide: np.ndarray) -> None:
    """Walk towards the guide by the best moves, and stop at the cheapest point on the way."""
    path = []
    while (move := solution.best_move(budget, guide, ~guide))[0] != _NONE:
        solution.flip(*move[:2])
        path.append((solution.cost, np.packbits(solution.chosen)))
    if len(path) > 1:
        _, best = min(path[:-1], key=lambda step: step[0])
        solution.become(np.unpackbits(best, count=len(guide)).astype(bool))


@njit(cache=True, nogil=True, fastmath=True)
def _assess(
    costs: np.ndarray,
    unserved: np.ndarray,
    chosen: np.ndarray,
    gain: np.ndarray,
    loss: np.ndarray,
    regained: np.ndarray,
) -> float:
    """One group's cost. A swap within it saves gain[add] - loss[drop] + regained[drop, add]."""
    open_ones, total = np.flatnonzero(chosen), 0.0
    gain[:], loss[:], regained[:] = 0, 0, 0
    for member in range(len(costs)):
        nearest, first, second = _NONE, unserved[member], unserved[member]
        for one in open_ones:
            if costs[member, one] < first:
                nearest, first, second = int(one), costs[member, one], first
            else:
                second = min(second, costs[member, one])
        total += first
        for each in range(len(chosen)):
            gain[each] += max(first - costs[member, each], np.float32(0))
        if nearest != _NONE:
            loss[nearest] += second - first
            for each in range(len(chosen)):
                regained[nearest, each] += max(
                    second - max(costs[member, each], first), np.float32(0)
                )
    return total


@njit(cache=True, nogil=True)
def _best_move(
    adds: np.ndarray,
    drops: np.ndarray,
    chosen: np.ndarray,
    candidates: tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray],
    changes: tuple[np.ndarray, np.ndarray, np.ndarray],
    limits: tuple[int, int, int],
) -> tuple[int, int, float]:
    """`drops` come in order of loss."""
    (words, days, group, starts), (gain, loss, regained) = candidates, changes
    most_dates, most_per_date, most_words = limits
    on_day, spare_words, spare_dates = np.zeros(len(days), np.int64), most_words, most_dates
    for each in range(len(chosen)):
        if chosen[each]:
            spare_words -= words[each]
            spare_dates -= on_day[days[each]] == 0
            on_day[days[each]] += 1

    def fits(add: int, drop: int) -> bool:
        if words[add] > spare_words + (words[drop] if drop != _NONE else 0):
            return False
        if drop != _NONE and days[drop] == days[add]:
            return True
        if on_day[days[add]]:
            return on_day[days[add]] < most_per_date
        return spare_dates > 0 or (drop != _NONE and on_day[days[drop]] == 1)

    best_add, best_drop, best = _NONE, _NONE, -np.inf
    may_add = np.zeros(len(chosen), np.bool_)
    for add in adds:
        may_add[add] = True
    for drop in drops:
        first = starts[group[drop]]
        for add in range(first, starts[group[drop] + 1]):
            saving = gain[add] - loss[drop] + regained[drop, add - first]
            if saving > best and may_add[add] and fits(add, drop):
                best_add, best_drop, best = add, drop, saving
    for add in adds:
        if gain[add] >= best and fits(add, _NONE):
            best_add, best_drop, best = add, _NONE, gain[add]
        for drop in drops:
            if gain[add] - loss[drop] <= best:
                break
            if fits(add, drop):
                best_add, best_drop, best = add, drop, gain[add] - loss[drop]
    return best_add, best_drop, best
