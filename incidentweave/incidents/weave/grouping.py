"""Step 2: incidents inside each topic, by average link on a learned score for passage pairs."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from scipy.special import expit

from incidentweave.incidents.days import days_apart
from incidentweave.incidents.pairs import Pairs, dot_products, pairs_within
from incidentweave.incidents.weave.differences import Differences
from incidentweave.incidents.weave.reading import Reading, gap_features
from incidentweave.incidents.weave.scorer import Scorer
from incidentweave.matrices import Labels, groups_of, in_order_of_appearance
from incidentweave.progress import Progress
from incidentweave.text.actions import KIND, STAGES
from incidentweave.text.weights import to_unit_length

_BY_GRAVITY = [KIND[name] for name in ("death", "injury", "hit", "shooting")]
_PAIRS_PER_BATCH = 50_000
# Incidents are passages that are likelier to belong together than their topic's average pair.
_ABOVE_AVERAGE = 1.15
_THRESHOLD_RANGE = 0.15, 0.4
_RUNNING_THRESHOLD = 0.28
_SECOND_LOOKS = 2


class PassagePairs:
    """The features of two passages of one topic."""

    def __init__(self, reading: Reading, topics: Labels) -> None:
        self.reading = reading
        self._topic_size = np.bincount(topics)[topics]
        self._views = [
            reading.terms,
            reading.vectors(reading.counts, reading.is_name),
            reading.vectors(reading.counts, reading.is_number),
            reading.vectors(reading.counts, reading.is_action),
            to_unit_length(sparse.csr_array(reading.actions)),
            to_unit_length(reading.places),
            *self._views_within(topics),
        ]
        named = reading.actions > 0
        self._has_action = np.asarray(named.any(axis=1))
        self._first = np.where(self._has_action, reading.actions.argmax(axis=1), -1)
        self._latest = np.where(self._has_action, (named * (STAGES + 1)).argmax(axis=1), -1)
        self._gravest = np.column_stack([named[:, _BY_GRAVITY], np.ones(len(named))]).argmax(axis=1)

    def _views_within(self, topics: Labels) -> Iterator[sparse.csr_array]:
        """Terms weighted by how often their topic repeats them, and by how they divide it."""
        reading = self.reading
        cells = reading.terms.tocoo()
        in_topic = topics[cells.row] * cells.shape[1] + cells.col
        _, term, uses = np.unique(in_topic, return_inverse=True, return_counts=True)
        repeats = uses[term] - 1.0
        dividing = np.log(self._topic_size[cells.row] / (repeats + 1) + 0.1) * (repeats > 0)
        is_verb, is_name = reading.is_verb[cells.col], reading.is_name[cells.col]
        for weights in (
            np.log1p(repeats),
            np.log1p(repeats) * is_verb,
            np.log1p(repeats) * ~is_name,
            dividing,
            dividing * is_verb,
            repeats * is_verb,
        ):
            yield to_unit_length(
                sparse.csr_array((cells.data * weights, cells.coords), cells.shape)
            )

    def features(self, pairs: Pairs) -> np.ndarray:
        """`pairs` must be all the pairs of their topics."""
        reading = self.reading
        first, second = pairs
        similarities = [np.sqrt(dot_products(view, pairs)) for view in self._views]
        same_article = reading.article[first] == reading.article[second]
        gravest = [(self._gravest[first] == n, self._gravest[second] == n) for n in range(5)]
        columns = [
            *similarities,
            same_article,
            same_article & (np.abs(reading.position[first] - reading.position[second]) == 1),
            (self._first[first] == self._first[second]) & self._has_action[first],
            (self._latest[first] == self._latest[second]) & self._has_action[first],
            *(one & other for one, other in gravest),
            *(one ^ other for one, other in gravest),
            *gap_features(np.abs(reading.published[first] - reading.published[second])),
            *gap_features(days_apart(reading.stated[first], reading.stated[second])),
            (reading.setting[first] + reading.setting[second]) / 2,
            np.log(self._topic_size[first].clip(max=60)),
        ]
        totals = sum(np.bincount(rows, similarities[0], len(reading)) for rows in pairs)
        for values in (
            totals / np.maximum(self._topic_size - 1, 1),
            np.log1p(reading.position.clip(max=20)),
            np.log1p(reading.length.clip(max=60)),
            self._has_action,
        ):
            one, other = values[first], values[second]
            columns += [np.minimum(one, other), np.maximum(one, other)]
        return np.array(columns, dtype=np.float32).T


def find_incidents(
    reading: Reading, topics: Labels, scorer: Scorer, detail: float, progress: Progress
) -> tuple[Labels, np.ndarray]:
    """Each passage's incident, and the confidence that it is there."""
    passage_pairs, differences = PassagePairs(reading, topics), Differences(reading)
    labels, confidence = np.arange(len(reading)), np.ones(len(reading))
    done = 0
    for batch in _batches(topics):
        progress(done / len(reading), "Grouping passages")
        pairs = pairs_within(batch)
        logits = scorer.logits(passage_pairs.features(pairs))
        chances = expit(logits - differences.penalty(pairs))
        ends = np.cumsum([len(rows) * (len(rows) - 1) // 2 for rows in batch])
        for rows, own in zip(batch, np.split(chances, ends[:-1]), strict=True):
            threshold = np.clip(_ABOVE_AVERAGE * own.mean(), *_THRESHOLD_RANGE)
            if reading.is_running[rows[0]]:
                threshold = _RUNNING_THRESHOLD
            matrix = squareform(own)
            found = _cluster(matrix, detail * threshold)
            labels[rows], confidence[rows] = rows[found], _confidence(matrix, found)
            done += len(rows)
    return in_order_of_appearance(labels), confidence


def _cluster(chances: np.ndarray, threshold: float) -> Labels:
    """Average link never undoes a merge, so each passage may then move to a likelier incident."""
    labels = fcluster(linkage(1 - squareform(chances), "average"), 1 - threshold, "distance") - 1
    sizes = np.bincount(labels)
    for row in [*range(len(labels))] * _SECOND_LOOKS:
        sizes[labels[row]] -= 1
        averages = np.bincount(labels, chances[row], len(sizes)) / np.maximum(sizes, 1)
        if sizes[labels[row]] or averages.max() > threshold:
            labels[row] = averages.argmax()
        sizes[labels[row]] += 1
    return labels


def _batches(topics: Labels) -> Iterator[list[np.ndarray]]:
    batch, pairs = [], 0
    for rows in (rows for rows in groups_of(topics) if len(rows) > 1):
        batch.append(rows)
        pairs += len(rows) ** 2 // 2
        if pairs >= _PAIRS_PER_BATCH:
            yield batch
            batch, pairs = [], 0
    if batch:
        yield batch


def _confidence(chances: np.ndarray, labels: Labels) -> np.ndarray:
    """The mean chance of belonging with the others in the incident, or if alone, with nobody."""
    together = labels[:, None] == labels
    others = together.sum(axis=1) - 1
    with_others = (chances * together).sum(axis=1) / np.maximum(others, 1)
    return np.where(others, with_others, 1 - chances.max(axis=1))
