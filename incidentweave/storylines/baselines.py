"""The systems that give each sentence a score of its own (Huang and Huang, section 4.3)."""

import numpy as np
from scipy import sparse
from scipy.special import xlogy

from incidentweave.matrices import dot_with_own, membership
from incidentweave.progress import Progress
from incidentweave.storylines.corpus import Corpus
from incidentweave.storylines.lexrank import lexrank
from incidentweave.storylines.parameters import (
    ChieuParameters,
    Parameters,
)
from incidentweave.storylines.selection import Writer


class ByScore(Writer):
    def __init__(self, scores: np.ndarray) -> None:
        self.order = np.argsort(-scores, kind="stable")


def random(corpus: Corpus, parameters: Parameters, seed: int, progress: Progress) -> Writer:
    return ByScore(np.random.default_rng(seed).random(len(corpus)))


def plain_lexrank(corpus: Corpus, parameters: Parameters, seed: int, progress: Progress) -> Writer:
    return ByScore(lexrank(corpus.vectors))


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
    nearby = is_near @ (membership(corpus.day_number, len(days)) @ vectors)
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
