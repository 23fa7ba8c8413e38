"""The baseline of Feng and Allan (2009), section 5.1.

Every passage is clustered by average link on tf-idf cosine. Clusters whose average similarity is
above a lower threshold are linked, from the one reported first to the other. Links have no type.

Cost: time grows with the square of the passages, and memory in step with the text.
Departure from the paper: an incident keeps at most `max_links_in` incoming links.
"""

import numpy as np

from incidentweave.incidents.average_link import average_link
from incidentweave.incidents.draft import Draft, DraftLink, Task, untyped_links
from incidentweave.incidents.pairs import similar_pairs
from incidentweave.incidents.parameters import BaselineParameters
from incidentweave.matrices import Labels, means_of
from incidentweave.progress import Progress, part_of
from incidentweave.text.weights import unit_vectors


class Threader:
    def __init__(self, task: Task) -> None:
        self.passages = task.offered()
        self.unit_of, texts = self.units()
        self.vectors = unit_vectors(texts)

    def units(self) -> tuple[Labels, list[str]]:
        """What is clustered: each passage's unit, and each unit's text."""
        return np.arange(len(self.passages)), [passage.text for passage in self.passages]

    def draft(self, parameters: BaselineParameters, progress: Progress) -> Draft:
        labels = average_link(self.vectors, parameters.cluster_threshold, part_of(progress, 0, 0.7))
        links = self.links(labels, parameters, part_of(progress, 0.7, 1))
        return Draft(self.passages, labels[self.unit_of], links)

    def links(
        self, labels: Labels, parameters: BaselineParameters, progress: Progress
    ) -> list[DraftLink]:
        """Clusters are numbered in the order of the stream, so the lower number is the earlier."""
        means = means_of(labels, self.vectors)
        pairs, similarities = similar_pairs(
            means, parameters.link_threshold, parameters.max_links_in, progress
        )
        return untyped_links(pairs, similarities)
