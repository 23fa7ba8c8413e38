"""Relation-oriented story threading by global optimisation (Feng and Allan, section 3.3.2).

Every two articles gain something from being in one incident, from a link of each type, or nothing
from being unrelated. A network's score is the sum of these gains, where two incidents take the one
type that gains most, if any does. Simulated annealing moves one article at a time, starting from
the clusters of `story`. The paper only outlines this system, so the gains are ours.

Cost: time and memory grow with the square of the articles.
"""

from collections import Counter

import numpy as np
from numba import njit

from incidentweave.incidents import relation
from incidentweave.incidents.average_link import average_link
from incidentweave.incidents.draft import Draft, DraftLink, Task, untyped_links
from incidentweave.incidents.pairs import strongest_predecessors
from incidentweave.incidents.parameters import GlobalParameters
from incidentweave.incidents.scripts import RULES
from incidentweave.matrices import Labels, groups_of, in_order_of_appearance, means_of, membership
from incidentweave.progress import Progress
from incidentweave.text.actions import ACTIONS

TYPES = list(dict.fromkeys(["follow-up", *(rule.type for rule in RULES.values())]))
# In units of similarity, from accepting most moves to accepting none that lose.
_TEMPERATURES = np.geomspace(0.1, 0.001, 25)
_MOVES_PER_ARTICLE = 3
_MIN_MOVES = 60


class Threader(relation.Threader):
    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self.seed = task.seed
        self.similarity = (self.vectors @ self.vectors.T).astype(np.float32).toarray()
        self.kinds = self.main_actions(np.arange(len(self.similarity)))
        by_kinds = np.full((len(ACTIONS) + 1,) * 2, -1, dtype=np.int8)  # NO_ACTION is the last
        for kinds, rule in RULES.items():
            by_kinds[kinds] = TYPES.index(rule.type)
        forward = np.triu(by_kinds[np.ix_(self.kinds, self.kinds)] + 1, 1)
        self.rule_type = forward + forward.T - 1

    def gains(self, parameters: GlobalParameters) -> tuple[np.ndarray, np.ndarray]:
        """Of each pair of articles: for sharing an incident, and for a link of each type."""
        together = self.similarity - np.float32(parameters.cluster_threshold)
        linked = np.empty((*together.shape, len(TYPES)), dtype=np.float32)
        for number in range(len(TYPES)):
            fit = 1 + parameters.rule_bonus * (self.rule_type == number)
            gain = self.similarity * fit - parameters.link_threshold
            linked[:, :, number] = parameters.link_weight * gain
        np.fill_diagonal(together, 0)
        linked[np.diag_indices(len(together))] = 0
        return together, linked

    def draft(self, parameters: GlobalParameters, progress: Progress) -> Draft:  # type: ignore[override]
        together, linked = self.gains(parameters)
        start = average_link(self.vectors, parameters.cluster_threshold)
        labels = anneal(together, linked, start, self.seed, progress)
        totals = _totals(linked, labels, labels.max() + 1)
        means = means_of(labels, self.vectors)
        similarity = (means @ means.T).toarray()
        members = groups_of(labels)
        pairs = strongest_predecessors(totals.max(axis=2).T, parameters.max_links_in)
        numbers = totals[pairs].argmax(axis=1).tolist()
        links = [
            self._typed(link, number, members[link.source], members[link.target])
            for link, number in zip(untyped_links(pairs, similarity[pairs]), numbers, strict=True)
        ]
        return Draft(self.passages, labels[self.unit_of], links)

    def _typed(self, link: DraftLink, number: int, first: Labels, second: Labels) -> DraftLink:
        """Give the link the rule that most pairs of articles chose its type by."""
        rows, columns = np.nonzero(self.rule_type[np.ix_(first, second)] == number)
        pairs = np.sort([first[rows], second[columns]], axis=0).T.tolist()
        votes = Counter((self.kinds[earlier], self.kinds[later]) for earlier, later in pairs)
        if not votes:
            return relation.as_follow_up(link)
        return relation.by_rule(link, *votes.most_common(1)[0][0])


def anneal(
    together: np.ndarray, linked: np.ndarray, start: Labels, seed: int, progress: Progress
) -> Labels:
    """The best clusters that were seen. There is a slot for a cluster for every article."""
    count = len(start)
    labels, best = start.copy(), start.copy()
    totals = _totals(linked, labels, count)
    scores = np.zeros(2)  # the current and the best, relative to the start
    random = np.random.default_rng(seed)
    for step, temperature in enumerate(_TEMPERATURES):
        progress(step / len(_TEMPERATURES), "Annealing")
        moves = max(_MIN_MOVES, _MOVES_PER_ARTICLE * count)
        articles = random.integers(count, size=moves)
        allowances = temperature * np.log(random.random(moves))
        _try_moves(
            together,
            linked,
            totals,
            labels,
            best,
            scores,
            articles,
            random.random(moves),
            allowances,
        )
    return in_order_of_appearance(best)


def _totals(linked: np.ndarray, labels: Labels, slots: int) -> np.ndarray:
    """For two clusters and a type, the gains of all the pairs of articles between them."""
    members = membership(labels, slots).astype(np.float32)
    totals = np.empty((slots, slots, linked.shape[2]), dtype=np.float32)
    for number in range(linked.shape[2]):
        totals[:, :, number] = members @ (members @ linked[:, :, number]).T
    return totals


@njit(cache=True, nogil=True)
def _try_moves(
    together: np.ndarray,
    linked: np.ndarray,
    totals: np.ndarray,
    labels: Labels,
    best: Labels,
    scores: np.ndarray,
    articles: np.ndarray,
    choices: np.ndarray,
    allowances: np.ndarray,
) -> None:
    count, types = len(labels), linked.shape[2]
    own = np.empty((count, types), dtype=np.float32)  # the article's link gains with each cluster
    for move in range(len(articles)):
        article = articles[move]
        old = labels[article]
        new = _destination(together[article], labels, article, choices[move])
        if new == old:
            continue
        own[:] = 0
        change = 0.0
        for other in range(count):
            cluster = labels[other]
            change += together[article, other] * ((cluster == new) * 1 - (cluster == old) * 1)
            for kind in range(types):
                own[cluster, kind] += linked[article, other, kind]
        for cluster in range(count):
            old_was = old_is = new_was = new_is = 0.0
            for kind in range(types):
                gain = own[cluster, kind]
                if cluster == new:
                    old_was = max(old_was, totals[old, new, kind])
                    old_is = max(old_is, totals[old, new, kind] - gain + own[old, kind])
                elif cluster != old:
                    old_was = max(old_was, totals[old, cluster, kind])
                    old_is = max(old_is, totals[old, cluster, kind] - gain)
                    new_was = max(new_was, totals[new, cluster, kind])
                    new_is = max(new_is, totals[new, cluster, kind] + gain)
            change += old_is - old_was + new_is - new_was
        if change <= allowances[move]:
            continue
        for cluster in range(count):
            for kind in range(types):
                totals[old, cluster, kind] -= own[cluster, kind]
                totals[cluster, old, kind] -= own[cluster, kind]
                totals[new, cluster, kind] += own[cluster, kind]
                totals[cluster, new, kind] += own[cluster, kind]
        labels[article] = new
        scores[0] += change
        if scores[0] > scores[1] + 1e-6:
            scores[1] = scores[0]
            for other in range(count):
                best[other] = labels[other]


@njit(cache=True, nogil=True)
def _destination(gains: np.ndarray, labels: Labels, article: int, choice: float) -> int:
    """One time in five an empty cluster, and else that of another article, likelier if alike."""
    if choice < 0.2:
        used = np.zeros(len(labels), dtype=np.bool_)
        for other in range(len(labels)):
            used[labels[other]] |= other != article
        slot = labels[article]
        while used[slot]:
            slot = (slot + 1) % len(labels)
        return slot
    total = 0.0
    for gain in gains:
        total += max(gain, 0.0) + 0.1 / len(labels)
    left = (choice - 0.2) / 0.8 * total
    for other in range(len(labels)):
        left -= max(gains[other], 0.0) + 0.1 / len(labels)
        if left <= 0:
            break
    return labels[other]
