"""The preprocessing that every system shares: a collection as dated sentences and their terms."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy import sparse

from incidentweave.collection import Collection, Document, passage_reference
from incidentweave.errors import InputError
from incidentweave.progress import Progress, silent
from incidentweave.storylines.limits import Span
from incidentweave.text.furniture import furniture_in
from incidentweave.text.lexicon import ordinary_stems
from incidentweave.text.phrasing import counted
from incidentweave.text.sentences import is_photo_credit, sentences_in
from incidentweave.text.standing import Standing, says_itself_twice, standing_of
from incidentweave.text.terms import STOP_WORDS, stemmer, words
from incidentweave.text.tokens import Tokens
from incidentweave.text.weights import to_unit_length

# A few articles this far from all the rest are taken to be wrongly dated.
_STRAY_DAYS = 3650
_STRAY_SHARE = 0.02


class Corpus:
    """Sentences are numbered in order of publication. Days are ordinals."""

    def __init__(self, collection: Collection, span: Span, progress: Progress = silent) -> None:
        self.span = span
        self.query = collection.query
        self.articles, self.notices = _articles_to_read(collection, span)
        self.texts: list[str] = []
        self.labels: dict[int, str] = {}  # the date that heads a sentence in a chronology
        self._standings: dict[int, Standing] = {}
        places: list[tuple[int, int]] = []
        is_furniture = furniture_in(self.articles)
        for number, article in enumerate(self.articles):
            progress(number / len(self.articles), "Reading sentences")
            for index, passage in enumerate(article.passages):
                if index and is_photo_credit(passage):
                    self._standings[len(places) - 1] = Standing.LEANING
                for text, label in () if next(is_furniture) else sentences_in(passage, index):
                    if label:
                        self.labels[len(places)] = label
                    if text:
                        self.texts.append(text)
                        places.append((number, index))
        if not places:
            raise InputError("the dated articles hold no sentence of news to write from")
        self.labels.pop(len(places), None)
        self.article, self._passage = np.array(places).T
        self.position = np.arange(len(places)) - np.searchsorted(self.article, self.article)
        self.day = np.array([_day_of(each).toordinal() for each in self.articles])[self.article]
        self.days, self.day_number = np.unique(self.day, return_inverse=True)
        self.tokens = Tokens(self.texts)
        self.sentence_of_token = self.tokens.rows
        self.counts = self.tokens.term_counts()
        self._word_ids = {word: number for number, word in enumerate(self.tokens.words)}

    def __len__(self) -> int:
        return len(self.texts)

    def reference(self, sentence: int) -> str:
        return passage_reference(self.articles[self.article[sentence]].id, self._passage[sentence])

    def terms_in(self, sentence: int) -> np.ndarray:
        return self.counts.indices[self.counts.indptr[sentence] : self.counts.indptr[sentence + 1]]

    def tokens_among(self, wanted: Iterable[str]) -> np.ndarray:
        """For each token: is it one of these words?"""
        is_wanted = np.zeros(len(self.tokens.words), dtype=bool)
        is_wanted[[self._word_ids[word] for word in wanted if word in self._word_ids]] = True
        return is_wanted[self.tokens.word_ids]

    def count_in_sentences(self, is_counted: np.ndarray) -> np.ndarray:
        """From a flag for each token."""
        return np.bincount(self.sentence_of_token[is_counted], minlength=len(self))

    def standing(self, sentence: int) -> Standing:
        if sentence not in self._standings:
            text = self.texts[sentence]
            has_headline = self.position[sentence] < 2 and says_itself_twice(text)
            self._standings[sentence] = max(standing_of(text), Standing(int(has_headline)))
        return self._standings[sentence]

    @cached_property
    def frequency(self) -> np.ndarray:
        """The number of sentences that have each term."""
        return np.bincount(self.counts.indices, minlength=self.counts.shape[1])

    @cached_property
    def vectors(self) -> sparse.csr_array:
        """Tf-idf, of unit length."""
        weighted = self.counts.copy()
        weighted.data *= np.log((len(self) + 1) / self.frequency[weighted.indices])
        return to_unit_length(weighted)

    @cached_property
    def is_query_term(self) -> np.ndarray:
        """With no query to go by, the subject is what most sets the articles' openings apart."""
        asked = set(stemmer().stemWords([w for w in words(self.query) if w not in STOP_WORDS]))
        is_asked = np.array([stem in asked for stem in self.tokens.stems], dtype=bool)
        if not is_asked.any():
            usual = np.array([ordinary_stems().get(stem, 0) for stem in self.tokens.stems])
            in_openings = (self.counts[self.position < 2] > 0).sum(axis=0)
            is_asked[np.argsort(in_openings * np.log((usual + 1000) / 1e5), kind="stable")[:2]] = 1
        return is_asked

    @cached_property
    def usual_words(self) -> list[str]:
        """The commonest spelling of each term."""
        by_use = np.bincount(self.tokens.word_ids).argsort(kind="stable")
        word_of = dict(zip(self.tokens.stem_of_word[by_use].tolist(), by_use, strict=True))
        return [self.tokens.words[word_of[term]] for term in range(len(word_of))]


def _articles_to_read(collection: Collection, span: Span) -> tuple[list[Document], list[str]]:
    dated = [each for each in collection.documents_by_date() if each.published]
    if not dated:
        raise InputError("no article has a publication date, and a storyline is built on dates")
    dated.sort(key=_day_of)
    within = [each for each in dated if _day_of(each) in span]
    if not within:
        first, last = _day_of(dated[0]), _day_of(dated[-1])
        raise InputError(f"no article is in that span; their dates run from {first} to {last}")
    first_copies = {each.passages: each for each in reversed(within)}
    distinct = [each for each in within if first_copies[each.passages] is each]
    start, stop = _without_strays([_day_of(each) for each in distinct], span)
    strays = [*distinct[:start], *distinct[stop:]]
    left_out = {
        "with no date": len(collection.documents) - len(dated),
        "with the same text as an earlier one": len(within) - len(distinct),
    }
    if strays:
        example = f"such as {_day_of(strays[0])}; set the span to take them in"
        left_out[f"dated over ten years from the rest ({example})"] = len(strays)
    notices = [f"Left out {counted(n, 'article')} {why}." for why, n in left_out.items() if n]
    return distinct[start:stop], notices


def _without_strays(days: Sequence[date], span: Span) -> tuple[int, int]:
    """The slice of the days to keep. An end of the span that the user set is trusted."""
    gaps = [n for n, (a, b) in enumerate(pairwise(days), 1) if (b - a).days > _STRAY_DAYS]
    few = min(max(2, _STRAY_SHARE * len(days)), (len(days) - 1) // 3)
    start = max((n for n in gaps if n <= few and not span.start), default=0)
    stop = min((n for n in gaps if len(days) - n <= few and not span.end), default=len(days))
    return start, stop


def _day_of(article: Document) -> date:
    day = article.published_on
    assert day
    return day
