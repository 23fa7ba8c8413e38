"""Search and filters over a network's incidents."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from incidentweave.browsing.atlas import Atlas, Card
from incidentweave.network import Link
from incidentweave.text.names import names_in
from incidentweave.text.phrasing import source_name
from incidentweave.text.terms import plain_words

UNTYPED = "untyped"
_SUGGESTIONS = 60
_PASSAGES_READ_FOR_NAMES = 1500
_QUERY_PART = re.compile(r'"([^"]+)"|([^\s"]+)')


@dataclass(frozen=True)
class Filters:
    """An incident must pass every one that is set."""

    q: str = ""  # words, each matching the start of a word, and "phrases in quotes"
    person: str = ""
    place: str = ""
    source: str = ""
    type: str = ""  # of a link
    after: date | None = None
    before: date | None = None

    def __bool__(self) -> bool:
        return self != Filters()

    def allows(self, link: Link) -> bool:
        return self.type in ("", link.type or UNTYPED)


class Index:
    """Each part is built when it is first needed."""

    def __init__(self, atlas: Atlas) -> None:
        self.atlas = atlas

    def find(self, filters: Filters) -> list[Card]:
        """The most reported first."""
        cards: Iterable[Card] = self.atlas.cards.values()
        if filters.after or filters.before:
            after, before = filters.after or date.min, filters.before or date.max
            cards = [c for c in cards if c.period and after <= c.period.end and c.day <= before]
        if filters.type:
            cards = [card for card in cards if card.id in self._by_type.get(filters.type, ())]
        if source := _folded(filters.source):
            names = {name for name in self.sources if source in _folded(name)}
            cards = [card for card in cards if not names.isdisjoint(self._sources_of[card])]
        typed = _QUERY_PART.findall(filters.q.replace("“", '"').replace("”", '"'))
        wanted = [f" {_folded(phrase or word)}" for phrase, word in typed]
        wanted += [f" {_folded(name)} " for name in (filters.person, filters.place)]
        for part in filter(str.strip, wanted):
            cards = [card for card in cards if part in self._texts[card]]
        return list(cards)

    @cached_property
    def link_types(self) -> list[str]:
        return sorted(self._by_type)

    @cached_property
    def sources(self) -> list[str]:
        counts = Counter(name for names in self._sources_of.values() for name in names if name)
        return [name for name, _ in counts.most_common()]

    @cached_property
    def suggestions(self) -> dict[str, list[str]]:
        """The commonest values of each filter."""
        cards = list(self.atlas.cards.values())
        texts = [passage.text for card in cards for passage in card.passages[:8]]
        found = names_in(texts[:_PASSAGES_READ_FOR_NAMES])
        people = Counter(name for names in found for name in names.characters)
        places = Counter(card.place for card in cards if card.place)
        return {
            "person": [name for name, _ in people.most_common(_SUGGESTIONS)],
            "place": [name for name, _ in places.most_common(_SUGGESTIONS)],
            "source": self.sources[:_SUGGESTIONS],
        }

    @cached_property
    def _texts(self) -> dict[Card, str]:
        return {card: _searchable(card) for card in self.atlas.cards.values()}

    @cached_property
    def _sources_of(self) -> dict[Card, list[str]]:
        names = {key: source_name(each.source) for key, each in self.atlas.documents.items()}
        return {
            card: sorted(names[key] for key in card.articles) for card in self.atlas.cards.values()
        }

    @cached_property
    def _by_type(self) -> dict[str, set[str]]:
        ends: dict[str, set[str]] = {}
        for link in self.atlas.network.links or ():
            ends.setdefault(link.type or UNTYPED, set()).update((link.source, link.target))
        return ends


def _searchable(card: Card) -> str:
    text = " ".join([card.title, card.place, *(passage.text for passage in card.passages)])
    return f" {_folded(text)} "


def _folded(text: str) -> str:
    """Words with one space between them, whatever their case, accents or punctuation."""
    return " ".join(plain_words(text))
