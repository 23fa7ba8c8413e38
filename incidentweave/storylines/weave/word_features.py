"""What makes an editor likely to use a term, or a pair of terms, in the entry for a day."""

import numpy as np
from scipy import sparse

from incidentweave.matrices import row_numbers, values_at
from incidentweave.storylines.corpus import Corpus
from incidentweave.storylines.weave.calendar import LEAD, Calendar, Features, as_rows
from incidentweave.text.lexicon import ordinary_stems, verb_stems
from incidentweave.text.terms import STOP_WORDS

_FOR_EVER = 10**7  # days


class Cells:
    """A cell is a unit, such as a term, under a day. `of_candidates` marks each candidate's."""

    def __init__(self, calendar: Calendar, has_unit: sparse.csr_array) -> None:
        own, self._width = has_unit[calendar.sentence], max(1, has_unit.shape[1])
        keys = calendar.day_number[row_numbers(own)] * self._width + own.indices
        self._keys, cell, self.uses = np.unique(keys, return_inverse=True, return_counts=True)
        self.day, self.unit = np.divmod(self._keys, self._width)
        shape = own.shape[0], len(self._keys)
        self.of_candidates = sparse.csr_array((own.data, cell, own.indptr), shape=shape)
        self.candidates_that_day = np.diff(calendar.starts)[self.day]
        self._has_unit = has_unit

    def find(self, days: np.ndarray, units: np.ndarray) -> np.ndarray:
        return np.searchsorted(self._keys, days * self._width + units)

    def count_in(self, pool: sparse.csr_array) -> np.ndarray:
        """How many of its day's pool of sentences have each cell's unit."""
        return values_at(pool @ self._has_unit, self.day, self.unit)


class Terms(Cells):
    def __init__(self, calendar: Calendar) -> None:
        super().__init__(calendar, calendar.has_term)
        of_terms = _in_the_story(calendar, self) | _kinds(calendar.corpus)
        self.features = as_rows(
            _in_pools(calendar, self)
            | _bursts(calendar, self)
            | {name: values[self.unit] for name, values in of_terms.items()}
            | {"density": np.full(len(self.day), calendar.density)}
        )


class Pairs(Cells):
    """Terms that follow one another, once function words are gone. Only candidates are read."""

    def __init__(self, calendar: Calendar, terms: Terms) -> None:
        corpus, lag = calendar.corpus, calendar.lag
        is_candidate = np.bincount(calendar.sentence, minlength=len(corpus)) > 0
        is_term = is_candidate[corpus.sentence_of_token] & ~corpus.tokens_among(STOP_WORDS)
        width = max(1, len(corpus.tokens.stems))
        sentence, term = corpus.sentence_of_token[is_term], corpus.tokens.stem_ids[is_term]
        within = sentence[1:] == sentence[:-1]
        keys = (term[:-1].astype(np.int64) * width + term[1:])[within]
        pairs, pair = np.unique(keys, return_inverse=True)
        cells = np.ones(len(pair), np.float32), (sentence[1:][within], pair)
        has_pair = sparse.csr_array(cells, shape=(len(corpus), len(pairs))).sign()
        super().__init__(calendar, has_pair)

        first, second = np.divmod(pairs[self.unit], width)
        self.term_cells = terms.find(self.day, first), terms.find(self.day, second)
        self.in_all = has_pair.sum(axis=0)[self.unit]
        pools = {
            "mentions": calendar.naming(lag >= 0),
            "later mentions": calendar.naming(lag > 1),
            "chronologies": calendar.naming(calendar.mentions.is_label),
            "that day": calendar.published(0),
            "next day": calendar.published(1),
        }
        counts = {name: self.count_in(pool) for name, pool in pools.items()} | {
            "candidates": self.uses,
            "of candidates": self.candidates_that_day,
            "in all": self.in_all,
            "days": np.bincount(self.unit)[self.unit],
        }
        self._features = as_rows(
            {name: np.log1p(each) for name, each in counts.items()}
            | {"follows": np.sqrt(self.in_all / (corpus.frequency[first] + 2))}
            | {"precedes": np.sqrt(self.in_all / (corpus.frequency[second] + 2))}
        )

    def features(self, term_chances: np.ndarray) -> np.ndarray:
        first, second = (np.log(term_chances[cells] + 1e-6) for cells in self.term_cells)
        return np.column_stack([self._features, first, second, np.minimum(first, second)])


def _in_pools(calendar: Calendar, cells: Cells) -> Features:
    mentions, lag = calendar.mentions, calendar.lag
    is_past = lag >= 0
    pools = {
        "fresh mentions": calendar.naming(is_past & (lag <= 1)),
        "later mentions": calendar.naming(lag > 1),
        "mentions ahead": calendar.naming(lag < 0),
        "chronologies": calendar.naming(mentions.is_label),
        "top mentions": calendar.naming(
            is_past & (calendar.corpus.position[mentions.sentence] < 2)
        ),
        "query mentions": calendar.naming(is_past & (calendar.query_terms[mentions.sentence] > 0)),
    }
    for within, days in (1, (0, 1)), (LEAD, (-1, 0, 1, 2)), (np.inf, (-1, 0, 1)):
        pools |= {f"first {within} {later}": calendar.published(later, within) for later in days}
    found = {
        "candidates": np.log1p(cells.uses),
        "share of candidates": np.sqrt(cells.uses / (cells.candidates_that_day + 2)),
    }
    for name, pool in pools.items():
        count, size = cells.count_in(pool), pool.sum(axis=1)
        found[name] = np.log1p(count)
        found[f"share of {name}"] = np.sqrt(count / (size[cells.day] + 2))
        found[f"size of {name}"] = np.log1p(size)[cells.day]
    return found


def _bursts(calendar: Calendar, cells: Cells) -> Features:
    """How much more than usual a term was used before, during and after the day."""
    corpus, by_term = calendar.corpus, calendar.has_term.T.tocsr()
    uses = row_numbers(by_term) * len(corpus) + by_term.indices
    order = np.argsort(cells.unit, kind="stable")  # searching in order is far kinder to the cache
    day, term = cells.day[order], cells.unit[order]
    bounds = -_FOR_EVER, -7, 0, 2, 9, _FOR_EVER
    sentences = {days: np.searchsorted(corpus.day, calendar.days + days)[day] for days in bounds}
    counts = {days: np.searchsorted(uses, term * len(corpus) + n) for days, n in sentences.items()}
    usual = corpus.frequency[term] / len(corpus)
    found = {}
    for first, last in (-_FOR_EVER, 0), (-7, 0), (0, 2), (2, 9), (9, _FOR_EVER):
        expected = usual * (sentences[last] - sentences[first])
        ratios = found[f"burst {first} to {last}"] = np.empty(len(order))
        ratios[order] = np.log((counts[last] - counts[first] + 0.5) / (expected + 0.5))
    return found


def _in_the_story(calendar: Calendar, cells: Cells) -> Features:
    corpus, has_term, mentions = calendar.corpus, calendar.has_term, calendar.mentions
    share = corpus.frequency / len(corpus)
    firsts, on_query = has_term[corpus.position == 0], has_term[calendar.query_terms > 0]
    recalls = has_term[np.unique(mentions.sentence[mentions.is_written_out & (calendar.lag > 1)])]
    return {
        "share": np.sqrt(share),
        "log share": np.log(share + 1e-4),
        "share of first sentences": np.sqrt(firsts.sum(axis=0) / firsts.shape[0]),
        "share of days": np.sqrt(np.bincount(cells.unit, None, len(share)) / len(calendar.days)),
        "share of recalls": np.sqrt(recalls.sum(axis=0) / (recalls.shape[0] + 5)),
        "beside the query": np.log(
            (on_query.sum(axis=0) + 0.5) / (on_query.shape[0] * share + 0.5)
        ),
    }


def _kinds(corpus: Corpus) -> Features:
    """What a term is in English news at large. Names are not among the ordinary stems."""
    stems, ordinary, verbs = corpus.tokens.stems, ordinary_stems(), verb_stems()
    return {
        "ordinary": np.log1p([ordinary.get(stem, 0) for stem in stems]) / 5,
        "verb": np.array([stem in verbs for stem in stems]),
        "number": np.array([stem[0].isdigit() for stem in stems]),
        "short": np.array([len(stem) < 3 for stem in stems]),
        "query": corpus.is_query_term,
    }
