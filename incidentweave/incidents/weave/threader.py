"""The steps of weave, in order.

Cost: memory grows in step with the text. So does time, but for a quick search among all articles.
"""

from functools import cached_property

import numpy as np

from incidentweave.incidents.draft import Draft, Task
from incidentweave.incidents.parameters import WeaveParameters
from incidentweave.incidents.weave.articles import Articles
from incidentweave.incidents.weave.cues import Cues
from incidentweave.incidents.weave.grouping import find_incidents
from incidentweave.incidents.weave.linking import find_links
from incidentweave.incidents.weave.model import shipped_model
from incidentweave.incidents.weave.reading import Reading
from incidentweave.incidents.weave.recalls import gather_recalls
from incidentweave.incidents.weave.topics import find_topics
from incidentweave.progress import Progress, part_of
from incidentweave.text.furniture import furniture_in

_FURNITURE_CHANCE = 0.05


class Threader:
    def __init__(self, task: Task) -> None:
        self.task = task
        self.model = task.model or shipped_model()
        self.articles = Articles(task.passages)
        self._readings: dict[bytes, Reading] = {}

    @cached_property
    def _filtered(self) -> tuple[np.ndarray, np.ndarray]:
        """Each article's setting, and each passage's chance of being on subject."""
        cues = Cues(self.articles)
        setting = self.model.setting.of(cues)
        if self.task.given is not None:
            return setting, np.empty(0)
        chances = self.model.filter.probabilities(cues, setting)
        is_furniture = np.fromiter(furniture_in(self.articles.documents), dtype=bool)
        return setting, np.where(is_furniture, np.minimum(chances, _FURNITURE_CHANCE), chances)

    def draft(self, parameters: WeaveParameters, progress: Progress) -> Draft:
        progress(0, "Finding passages on subject")
        setting, chances = self._filtered
        rows = self.task.given
        label_confidence: dict[str, float] = {}
        if rows is None:
            rows, label_confidence = self.task.on_subject(chances, parameters.filter_threshold)
        if not len(rows):
            return Draft([], rows, label_confidence=label_confidence)
        progress(0.35, "Reading who, where, when and what")
        if rows.tobytes() not in self._readings:
            self._readings[rows.tobytes()] = Reading(self.articles, rows, setting)
        reading, model = self._readings[rows.tobytes()], self.model
        topics = find_topics(
            reading, model.topics, parameters.topic_threshold, part_of(progress, 0.5, 0.6)
        )
        incidents, confidence = find_incidents(
            reading, topics, model.incidents, parameters.detail, part_of(progress, 0.6, 0.85)
        )
        topics, incidents, confidence = gather_recalls(reading, topics, incidents, confidence)
        links = find_links(
            reading,
            topics,
            incidents,
            model,
            parameters.links_per_incident,
            part_of(progress, 0.85, 1),
        )
        return Draft(
            reading.passages, incidents, links, topics, reading.facts, confidence, label_confidence
        )
