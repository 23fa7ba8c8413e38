"""The three-stage algorithm of Feng and Allan (2009), section 5.2.

A classifier keeps the passages on subject. Clusters merge, and are then linked, only where three
average similarities all meet their thresholds: terms times time match, main characters, and places.

Cost: time and memory grow with the square of the passages.
Where the paper is silent: a passage with no name or place takes its article's; a missing one or a
missing time stamp is no mismatch; time stamps n days apart match by 1 / (n + 1).
Departure from the paper: an incident keeps at most `max_links_in` incoming links.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numba import njit

from incidentweave.incidents.classifiers import Features, features_of, shipped_classifiers
from incidentweave.incidents.days import as_ordinals, days_apart
from incidentweave.incidents.draft import Draft, Task, untyped_links
from incidentweave.incidents.pairs import strongest_predecessors
from incidentweave.incidents.parameters import ThreeStageParameters
from incidentweave.matrices import Labels
from incidentweave.progress import Progress
from incidentweave.text.facts import read_facts
from incidentweave.text.weights import unit_vectors


class Threader:
    def __init__(self, task: Task) -> None:
        self.task = task
        self.facts = read_facts(task.passages)
        self._scores: dict[str, np.ndarray] = {}
        self._similarities: dict[bytes, np.ndarray] = {}

    @cached_property
    def features(self) -> Features:
        return features_of(self.task.passages, self.facts)

    def use_scores(self, classifier: str, scores: np.ndarray) -> None:
        """Take step 1 from a classifier that was trained elsewhere, in place of the shipped one."""
        self._scores[classifier] = scores

    def draft(self, parameters: ThreeStageParameters, progress: Progress) -> Draft:
        progress(0, "Classifying passages")
        rows, label_confidence = self._step_one(parameters)
        passages, facts = self.task.at(rows), [self.facts[row] for row in rows.tolist()]
        if not passages:
            return Draft([], rows, label_confidence=label_confidence)
        progress(0.3, "Grouping passages")
        to_merge = parameters.cluster_terms, parameters.cluster_names, parameters.cluster_places
        labels, averages = self._clusters(rows, to_merge)
        to_link = parameters.link_terms, parameters.link_names, parameters.link_places
        strength = averages[:, :, 0] * (averages >= np.array(to_link, dtype=np.float32)).all(axis=2)
        pairs = strongest_predecessors(strength, parameters.max_links_in)
        links = untyped_links(pairs, strength.T[pairs])
        return Draft(passages, labels, links, facts=facts, label_confidence=label_confidence)

    def _clusters(self, rows: np.ndarray, to_merge: tuple[float, ...]) -> tuple[Labels, np.ndarray]:
        """Each row's cluster, and the three average similarities of each two clusters."""
        if rows.tobytes() not in self._similarities:
            self._similarities[rows.tobytes()] = self._compare(rows)
        averages = self._similarities[rows.tobytes()].copy()
        roots = agglomerate(averages, np.array(to_merge, dtype=np.float32))
        first_rows, labels = np.unique(roots, return_inverse=True)
        return labels, averages[np.ix_(first_rows, first_rows)]

    def _step_one(self, parameters: ThreeStageParameters) -> tuple[np.ndarray, dict[str, float]]:
        if self.task.given is not None:
            return self.task.given, {}
        name = parameters.classifier
        if name not in self._scores:
            self.use_scores(name, shipped_classifiers()[name].scores(self.features))
        return self.task.on_subject(self._scores[name], parameters.filter_threshold)

    def _compare(self, rows: np.ndarray) -> np.ndarray:
        """For each pair of passages: terms times time match, main characters, and places."""
        similarities = np.empty((len(rows), len(rows), 3), dtype=np.float32)
        vectors = unit_vectors(passage.text for passage in self.task.at(rows)).astype(np.float32)
        days = as_ordinals(self.facts[row].when for row in rows.tolist()).astype(np.float32)
        time_match = 1 / (1 + np.nan_to_num(days_apart(days[:, None], days[None, :])))
        similarities[:, :, 0] = (vectors @ vectors.T).toarray() * time_match
        characters, places = (
            [getattr(f, key) for f in self.facts] for key in ("characters", "places")
        )
        similarities[:, :, 1] = self._compare_names(characters, rows)
        similarities[:, :, 2] = self._compare_names(places, rows)
        return similarities

    def _compare_names(self, names: Sequence[Sequence[str]], rows: np.ndarray) -> np.ndarray:
        passages = self.task.passages
        of_article: dict[str, list[str]] = defaultdict(list)
        for passage, own in zip(passages, names, strict=True):
            of_article[passage.document.id] += own
        texts = (" ".join(names[row] or of_article[passages[row].document.id]) for row in rows)
        vectors = unit_vectors(texts).astype(np.float32)
        cosines = (vectors @ vectors.T).toarray()
        is_missing = np.diff(vectors.indptr) == 0
        cosines[is_missing], cosines[:, is_missing] = 1, 1
        return cosines


@njit(cache=True, nogil=True)
def agglomerate(averages: np.ndarray, thresholds: np.ndarray) -> Labels:
    """Merge the clusters most alike in the first similarity, of those that meet every threshold.

    Returns the first row of each row's cluster. Those rows of `averages` then compare clusters.
    """
    count = len(averages)
    roots = np.arange(count)
    sizes = np.ones(count)
    # `bound` is never below a cluster's best similarity to a later one, and is checked before use.
    bound = np.full(count, np.inf)
    while True:
        first = 0
        for row in range(count):
            if bound[row] > bound[first]:
                first = row
        if bound[first] <= 0:
            return roots
        second, best = -1, 0.0
        for row in range(first + 1, count):
            if sizes[row] and _allowed(averages[first, row], thresholds) > best:
                second, best = row, averages[first, row, 0]
        if best < bound[first]:
            bound[first] = best
            continue
        share = sizes[second] / (sizes[first] + sizes[second])
        sizes[first], sizes[second] = sizes[first] + sizes[second], 0
        bound[first], bound[second] = np.inf, 0
        for row in range(count):
            if roots[row] == second:
                roots[row] = first
            if sizes[row]:
                for kind in range(len(thresholds)):
                    change = averages[second, row, kind] - averages[first, row, kind]
                    averages[first, row, kind] += share * change
                    averages[row, first, kind] = averages[first, row, kind]
                if row < first:
                    bound[row] = max(bound[row], _allowed(averages[first, row], thresholds))


@njit(cache=True, nogil=True, inline="always")
def _allowed(similarities: np.ndarray, thresholds: np.ndarray) -> float:
    for kind in range(len(thresholds)):
        if similarities[kind] < thresholds[kind]:
            return 0.0
    return similarities[0]
