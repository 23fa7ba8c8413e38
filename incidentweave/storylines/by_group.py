"""The systems that group sentences first, and take the most central of each group."""

import heapq

import numpy as np

from incidentweave.progress import Progress
from incidentweave.storylines.aspects import find_aspects
from incidentweave.storylines.baselines import ByScore
from incidentweave.storylines.corpus import Corpus
from incidentweave.storylines.lda import topic_of_each_sentence
from incidentweave.storylines.lexrank import lexrank
from incidentweave.storylines.parameters import LdaParameters, MeaParameters
from incidentweave.storylines.selection import Selection, Writer


class ByGroup(ByScore):
    """The best of each group by LexRank. Groups get sentences as parties get seats, by size."""

    def __init__(self, corpus: Corpus, groups: np.ndarray) -> None:
        self.groups, self.scores = groups, lexrank(corpus.vectors, groups)
        super().__init__(self.scores)

    def members(self) -> list[np.ndarray]:
        """Of each group, best first."""
        return [self.order[self.groups[self.order] == each] for each in np.unique(self.groups)]

    def fill(self, selection: Selection) -> None:
        days, taken = selection.corpus.day, [pick.sentence for pick in selection.picks]
        queue = [
            ((np.isin(taken, own).sum() + 0.5) / len(own), number, 1 / len(own), iter(own.tolist()))
            for number, own in enumerate(self.members())
        ]
        heapq.heapify(queue)
        while queue and not selection.is_full:
            turn, number, step, rest = heapq.heappop(queue)
            if any(selection.offer(sentence, int(days[sentence])) for sentence in rest):
                heapq.heappush(queue, (turn + step, number, step, rest))


def lda_lexrank(corpus: Corpus, parameters: LdaParameters, seed: int, progress: Progress) -> Writer:
    return ByGroup(corpus, topic_of_each_sentence(corpus, parameters, seed, progress))


def mea_lexrank(corpus: Corpus, parameters: MeaParameters, seed: int, progress: Progress) -> Writer:
    aspects = find_aspects(corpus, parameters, seed, progress)
    writer = ByGroup(corpus, aspects.of_sentence)
    writer.aspects = aspects
    return writer
