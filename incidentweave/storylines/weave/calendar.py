"""The days that could be written about, and the sentences that could stand for each."""

import numpy as np
from scipy import sparse

from incidentweave.storylines.corpus import Corpus
from incidentweave.storylines.weave.mentions import find_mentions

LEAD = 5  # sentences at the top of an article
# With no span set, a story may start this long before its first article.
_DAYS_BEFORE, _SHARE_BEFORE = 31, 0.1

Features = dict[str, np.ndarray]


def as_rows(features: Features) -> np.ndarray:
    return np.array(list(features.values()), dtype=np.float32).T


class Calendar:
    """A candidate is a sentence under a day: the one it names, or the one that it reports."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.mentions = mentions = find_mentions(corpus)
        self.has_term = sparse.csr_array(corpus.counts > 0, dtype=np.float32)
        self.query_terms = self.has_term @ corpus.is_query_term
        first, last = corpus.days[0], corpus.days[-1]
        earliest = first - max(_DAYS_BEFORE, int(_SHARE_BEFORE * (last - first)))
        if corpus.span.start:
            earliest = corpus.span.start.toordinal()
        self.lag = corpus.day[mentions.sentence] - mentions.day

        # What a sentence says of the days ahead is a plan, and may not have come about.
        named = (mentions.day >= earliest) & (self.lag >= 0)
        if not corpus.span.start:  # before the coverage began, most days belong to other stories
            on_subject = mentions.day[self.query_terms[mentions.sentence] > 0]
            named &= (mentions.day >= first - 7) | np.isin(mentions.day, on_subject)
        names_a_past_day = np.isin(np.arange(len(corpus)), mentions.sentence[self.lag >= 0])
        leads = np.flatnonzero((corpus.position < LEAD) & ~names_a_past_day)
        self.days = np.union1d(mentions.day[named], corpus.days)
        # Morning papers report the day before, which needs some sign of its own to count.
        late = leads[np.isin(corpus.day[leads] - 1, self.days)]
        sentence = np.concatenate([mentions.sentence[named], leads, late])
        day = np.concatenate([mentions.day[named], corpus.day[leads], corpus.day[late] - 1])
        mention = np.concatenate([np.flatnonzero(named), np.full(len(leads) + len(late), -1)])
        order = np.lexsort((sentence, day))
        self.sentence, self.mention = sentence[order], mention[order]
        self.day_number = np.searchsorted(self.days, day[order])
        self.starts = np.searchsorted(self.day_number, np.arange(len(self.days) + 1))

        self.density = np.log(len(corpus.articles) / (last - first + 1))
        self.theme = corpus.vectors[corpus.position < LEAD].sum(axis=0)
        self.theme /= np.linalg.norm(self.theme) or 1
        self.article_length = np.bincount(corpus.article)
        self.query_share = self.share_of_article(self.query_terms > 0)
        self.opens_with_query = (
            self.share_of_article((self.query_terms > 0) & (corpus.position < 2)) > 0
        )

    def of_candidates(self, flags: np.ndarray) -> np.ndarray:
        """From a flag for each mention. It is false for a candidate that names no day."""
        return np.append(flags, False)[self.mention]

    def share_of_article(self, is_counted: np.ndarray) -> np.ndarray:
        """From a flag for each sentence."""
        return np.bincount(self.corpus.article, is_counted) / np.maximum(self.article_length, 1)

    def pool(self, sentences: np.ndarray, days: np.ndarray) -> sparse.csr_array:
        """A row for each day, marking the given sentences that fall on it."""
        numbers = np.searchsorted(self.days, days).clip(max=len(self.days) - 1)
        known = self.days[numbers] == days
        cells = numbers[known], sentences[known]
        shape = len(self.days), len(self.corpus)
        return sparse.csr_array((np.ones(known.sum(), np.float32), cells), shape=shape)

    def naming(self, which: np.ndarray) -> sparse.csr_array:
        """The pool of some of the mentions."""
        return self.pool(self.mentions.sentence[which], self.mentions.day[which])

    def published(self, days_later: int, within: float = np.inf) -> sparse.csr_array:
        """The pool of the first sentences of the articles that came out so many days later."""
        sentences = np.flatnonzero(self.corpus.position < within)
        return self.pool(sentences, self.corpus.day[sentences] - days_later)
