"""Latent Dirichlet allocation over articles, by collapsed Gibbs sampling."""

import numpy as np
from numba import njit

from incidentweave.progress import Progress
from incidentweave.storylines.corpus import Corpus
from incidentweave.storylines.mea import as_text, count_cells
from incidentweave.storylines.parameters import LdaParameters

_ALPHA, _BETA = 0.1, 0.01


def topic_of_each_sentence(
    corpus: Corpus, parameters: LdaParameters, seed: int, progress: Progress
) -> np.ndarray:
    """The one that most of its words were drawn from."""
    text, used = as_text(corpus.counts, corpus.day_number)
    random, size = np.random.default_rng(seed), parameters.topics
    sentence = np.repeat(np.arange(len(corpus)), np.diff(text.starts))
    article, topic = corpus.article[sentence], random.integers(size, size=len(sentence))
    by_term = count_cells((max(1, len(used)), size), text.terms, topic)
    by_article = count_cells((len(corpus.articles), size), article, topic)
    for done in range(parameters.sweeps):
        progress(done / parameters.sweeps, "Finding topics")
        _sweep(text.terms, article, topic, by_term, by_article, random.random(len(topic)))
    votes = count_cells((len(corpus), size), sentence, topic)
    return (votes + (by_article / (by_article.max() + 1))[corpus.article]).argmax(axis=1)


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _sweep(
    terms: np.ndarray,
    articles: np.ndarray,
    topics: np.ndarray,
    by_term: np.ndarray,
    by_article: np.ndarray,
    draws: np.ndarray,
) -> None:
    totals = by_term.sum(axis=0) + len(by_term) * _BETA
    weights = np.empty(len(totals))
    for token in range(len(terms)):
        term, article, topic = terms[token], articles[token], topics[token]
        by_term[term, topic] -= 1
        by_article[article, topic] -= 1
        totals[topic] -= 1
        rest = 0.0
        for k in range(len(weights)):
            weights[k] = (by_term[term, k] + _BETA) * (by_article[article, k] + _ALPHA) / totals[k]
            rest += weights[k]
        rest *= draws[token]
        for topic in range(len(weights)):
            rest -= weights[topic]
            if rest < 0:
                break
        topics[token] = topic
        by_term[term, topic] += 1
        by_article[article, topic] += 1
        totals[topic] += 1
