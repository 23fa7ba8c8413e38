"""The systems that Huang and Huang compare theirs with (section 4.3)."""

import heapq

import numpy as np
from scipy import sparse
from scipy.special import xlogy

from incidentweave.progress import Progress
from incidentweave.storylines.aspects import find_aspects
from incidentweave.storylines.corpus import Corpus, dot_with_own, sum_by
from incidentweave.storylines.lda import topic_of_each_sentence
from incidentweave.storylines.lexrank import lexrank
from incidentweave.storylines.parameters import (
    ChieuParameters,
    LdaParameters,
    MeaParameters,
    Parameters,
)
from incidentweave.storylines.selection import Selection, Writer


class ByScore(Writer):
    def __init__(self, scores: np.ndarray) -> None:
        self.order = np.argsort(-scores, kind="stable")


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


def random(corpus: Corpus, parameters: Parameters, seed: int, progress: Progress) -> Writer:
    return ByScore(np.random.default_rng(seed).random(len(corpus)))


def plain_lexrank(corpus: Corpus, parameters: Parameters, seed: int, progress: Progress) -> Writer:
    return ByScore(lexrank(corpus.vectors))


def lda_lexrank(corpus: Corpus, parameters: LdaParameters, seed: int, progress: Progress) -> Writer:
    return ByGroup(corpus, topic_of_each_sentence(corpus, parameters, seed, progress))


def mea_lexrank(corpus: Corpus, parameters: MeaParameters, seed: int, progress: Progress) -> Writer:
    aspects = find_aspects(corpus, parameters, seed, progress)
    writer = ByGroup(corpus, aspects.of_sentence)
    writer.aspects = aspects
    return writer


def chieu(corpus: Corpus, parameters: ChieuParameters, seed: int, progress: Progress) -> Writer:
    """After Chieu and Lee (2004). Sentences that have a query term come first.

    Interest is a sentence's summed cosine with those of nearby days. Burstiness is the
    log-likelihood ratio of that sum against an even spread over all days.
    """
    vectors, days = corpus.vectors, corpus.days
    starts, stops = np.searchsorted(days, [days - parameters.window, days + parameters.window + 1])
    columns = np.concatenate([np.arange(*ends) for ends in zip(starts, stops, strict=True)])
    ends = np.append(0, np.cumsum(stops - starts))
    is_near = sparse.csr_array((np.ones(len(columns)), columns, ends))
    nearby = is_near @ sum_by(corpus.day_number, vectors, len(days))
    to_itself = (vectors * vectors).sum(axis=1)
    interest = (dot_with_own(vectors, nearby, corpus.day_number) - to_itself).clip(min=0)
    in_all = np.maximum(vectors @ vectors.sum(axis=0) - to_itself, interest)
    expected = in_all * (is_near @ np.bincount(corpus.day_number))[corpus.day_number] / len(corpus)
    ratio = sum(
        xlogy(seen, (seen + 1e-9) / (even + 1e-9))
        for seen, even in ((interest, expected), (in_all - interest, in_all - expected))
    )
    burstiness = np.where(interest > expected, np.maximum(ratio, 0), 0)
    both = np.sqrt(interest * (1 + burstiness))
    scores = {"interest": interest, "burstiness": burstiness, "both": both}[parameters.measure]
    has_query = corpus.counts @ corpus.is_query_term > 0
    return ByScore(scores + has_query * (scores.max() + 1))
