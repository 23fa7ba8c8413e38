"""The sentences chosen so far. Every system writes through this, so all keep the same rules."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from incidentweave.storylines.corpus import Corpus
from incidentweave.storylines.limits import Budget
from incidentweave.text.standing import Standing

if TYPE_CHECKING:
    from incidentweave.storylines.aspects import Aspects

_REPEAT = 0.6  # the share of their terms that makes two sentences the same news
_SMALLEST_ROOM = 6  # words
_FULL_ENOUGH = 0.75


class Pick(NamedTuple):
    sentence: int
    day: int


class Selection:
    def __init__(self, corpus: Corpus, budget: Budget) -> None:
        self.corpus = corpus
        self.budget = budget
        self.picks: list[Pick] = []
        self.words = 0
        self.on_day: Counter[int] = Counter()
        self._worst_standing = Standing.ALONE
        self._texts: set[str] = set()
        self._by_rare_term: dict[int, list[frozenset[int]]] = defaultdict(list)

    @property
    def is_short(self) -> bool:
        return not self.picks or self.words < _FULL_ENOUGH * (self.budget.words or 0)

    @property
    def is_full(self) -> bool:
        dates, per_date, words = self.budget.dates, self.budget.per_date, self.budget.words
        if words and not self.is_short:
            is_lax = self._worst_standing is not Standing.ALONE
            if is_lax or words - self.words < _SMALLEST_ROOM:
                return True
        return bool(dates and per_date and len(self.picks) >= dates * per_date)

    def has_room_on(self, day: int) -> bool:
        if day in self.on_day:
            return not self.budget.per_date or self.on_day[day] < self.budget.per_date
        return not self.budget.dates or len(self.on_day) < self.budget.dates

    def offer(self, sentence: int, day: int) -> bool:
        """Take the sentence if it fits the budget, stands alone and repeats no other."""
        if not self.has_room_on(day):
            return False
        text = self.corpus.texts[sentence]
        words = self.words + len(text.split())
        if words > (self.budget.words or words) or text in self._texts:
            return False
        if self.corpus.standing(sentence) > self._worst_standing:
            return False
        if self._worst_standing is Standing.ALONE and not self._note_if_new(sentence):
            return False
        self.picks.append(Pick(sentence, day))
        self.words = words
        self.on_day[day] += 1
        self._texts.add(text)
        return True

    def offer_in_order(self, sentences: Iterable[int]) -> None:
        """Each under its day of publication, until the budget is spent."""
        days = self.corpus.day.tolist()
        for sentence in map(int, sentences):
            if self.offer(sentence, days[sentence]) and self.is_full:
                return

    def fill_from(self, writer: "Writer", must_come_near: bool = True) -> None:
        """Standards drop only to come near the number of words, or to say anything at all."""
        writer.fill(self)
        for standing in Standing.ROUGH, Standing.LEANING:
            if not self.picks or (must_come_near and self.is_short and standing is Standing.ROUGH):
                self._worst_standing = standing
                self.offer_in_order(writer.order)
        self._worst_standing = Standing.ALONE

    def _note_if_new(self, sentence: int) -> bool:
        terms = self.corpus.terms_in(sentence)
        own = frozenset(terms.tolist())
        # Two sets that are this alike must share one of their rarest members.
        rarest = terms[np.lexsort((terms, self.corpus.frequency[terms]))]
        keys = rarest[: int((1 - _REPEAT) * len(terms)) + 1].tolist()
        others = (other for key in keys for other in self._by_rare_term[key])
        if any(len(own & other) >= _REPEAT * len(own | other) for other in others):
            return False
        for key in keys:
            self._by_rare_term[key].append(own)
        return True


class Writer:
    """A system, fitted to a corpus. One fit serves any number of budgets."""

    order: np.ndarray  # every sentence, best first
    aspects: "Aspects | None" = None

    def fill(self, selection: Selection) -> None:
        """Add to the selection, best first, until its budget is spent."""
        selection.offer_in_order(self.order)
