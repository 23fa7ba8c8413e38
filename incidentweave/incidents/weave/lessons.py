"""One collection's gold, as training examples for each step of weave."""

from functools import cached_property

import numpy as np

from incidentweave.collection import Collection
from incidentweave.incidents.pairs import pairs_within
from incidentweave.incidents.parameters import WeaveParameters
from incidentweave.incidents.weave.articles import Articles
from incidentweave.incidents.weave.cues import Cues
from incidentweave.incidents.weave.grouping import PassagePairs, find_incidents
from incidentweave.incidents.weave.linking import topics_of
from incidentweave.incidents.weave.passage_filter import Answers, Setting
from incidentweave.incidents.weave.reading import Reading
from incidentweave.incidents.weave.scorer import Examples, Scorer
from incidentweave.incidents.weave.topics import Reports, find_topics
from incidentweave.matrices import Labels, groups_of, in_order_of_appearance
from incidentweave.measures.averages import step_one
from incidentweave.progress import silent

_DEFAULTS = WeaveParameters()
_MAX_PAIRS_PER_TOPIC = 5000
_FULL_TOPIC = 40


class Lesson:
    def __init__(self, collection: Collection, setting: Setting) -> None:
        self.collection = collection
        self.gold = collection.require_gold()
        self._articles = Articles(list(collection.passages()))
        self._cues = Cues(self._articles)
        self._setting = setting.of(self._cues)

    def answers(self, weight_of_no: float = 1) -> Answers:
        is_judged, on_subject = step_one(self.gold, self.collection.references())
        weights = is_judged * np.where(on_subject, 1, weight_of_no)
        return Answers(self._cues, self._setting, on_subject, weights)

    @cached_property
    def _grouped(self) -> tuple[Reading, Labels]:
        """The passages that are in an incident, and the number of that incident."""
        home = {ref: n for n, each in enumerate(self.gold.incidents) for ref in each.passages}
        labels = np.array([home.get(each.reference, -1) for each in self._articles.passages])
        rows = np.flatnonzero(labels >= 0)
        return Reading(self._articles, rows, self._setting), labels[rows]

    def topic_examples(self) -> Examples:
        reading, incidents = self._grouped
        names = [each.topic or each.id for each in self.gold.incidents]
        topics = np.unique(names, return_inverse=True)[1][incidents]
        reports = Reports(reading)
        main = np.array([np.bincount(topics[r]).argmax() for r in groups_of(reports.of_passage)])
        first, second = pairs = reports.candidates()
        truth = 1.0 * (main[first] == main[second])
        return Examples(reports.features(pairs), truth, np.ones(len(truth)))

    def incident_examples(self, topic_scorer: Scorer) -> list[Examples]:
        """Each passage counts equally, as in Mean_cluster, so a large topic's pairs count less."""
        reading, incidents = self._grouped
        topics = self._topics(topic_scorer)
        passage_pairs = PassagePairs(reading, topics)
        examples = []
        for rows in (rows for rows in groups_of(topics) if len(rows) > 1):
            first, second = pairs = pairs_within([rows])
            kept = np.random.default_rng(0).permutation(len(first))[:_MAX_PAIRS_PER_TOPIC]
            truth = 1.0 * (incidents[first] == incidents[second])[kept]
            weights = np.full(len(kept), 4 * (len(rows) - 1) / len(kept))
            examples.append(Examples(passage_pairs.features(pairs)[kept], truth, weights))
        return examples

    def link_examples(
        self, topic_scorer: Scorer, incident_scorer: Scorer
    ) -> list[tuple[Examples, Examples]]:
        """For a link and for its direction, between the gold's incidents and between weave's.

        The truth for two of weave's incidents is the share of their passage pairs that are linked.
        """
        reading, truth = self._grouped
        topics = self._topics(topic_scorer)
        found, _ = find_incidents(reading, topics, incident_scorer, _DEFAULTS.detail, silent)
        split_by_topic = in_order_of_appearance(topics * len(self.gold.incidents) + truth)
        linked, compared = self._link_matrices()
        examples = []
        for labels in (found, split_by_topic):
            for topic in topics_of(reading, topics, labels):
                rows = np.flatnonzero(np.isin(labels, topic.incidents))
                members = 1.0 * (labels[rows] == topic.incidents[:, None])
                cells = np.ix_(truth[rows], truth[rows])
                leading = members @ linked[cells] @ members.T
                forward, backward = leading[topic.pairs], leading.T[topic.pairs]
                either = forward + backward
                seen = (members @ compared[cells] @ members.T)[topic.pairs]
                # A large topic counts for no more than a middling one.
                counts_for = min(_FULL_TOPIC, len(rows))
                link = Examples(
                    topic.closeness,
                    either / np.maximum(seen, 1),
                    2 * counts_for * seen / len(rows) ** 2,
                )
                weights = either / max(1, either.sum()) * counts_for / 4
                order = Examples(topic.order, forward / np.maximum(either, 1), weights)
                examples.append((link, order.mirrored()))
        return examples

    def _topics(self, scorer: Scorer) -> Labels:
        return find_topics(self._grouped[0], scorer, _DEFAULTS.topic_threshold, silent)

    def _link_matrices(self) -> tuple[np.ndarray, np.ndarray]:
        """Which gold incident leads to which, and which pairs someone compared."""
        index = {each.id: number for number, each in enumerate(self.gold.incidents)}
        linked = np.zeros((len(index),) * 2, dtype=bool)
        for link in self.gold.strong_links:
            linked[index[link.source], index[link.target]] = True
        compared = linked | np.eye(len(index), dtype=bool) | (self.gold.judged_pairs is None)
        for one, other in self.gold.judged_pairs or ():
            compared[index[one], index[other]] = True
        return linked, compared | compared.T
