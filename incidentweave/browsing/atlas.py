"""One network and its articles, indexed so that any view of it is quick."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import starmap

from incidentweave.collection import Collection, Passage
from incidentweave.incidents.description import describe
from incidentweave.network import Incident, Link, Network
from incidentweave.text.dates import Period
from incidentweave.text.phrasing import counted, period_in_words

_MAIN_CARDS = 5


@dataclass(frozen=True, eq=False)
class Card:
    """What a reader is told of an incident."""

    id: str
    number: int  # its place in the network, which settles ties
    topic: str
    title: str
    period: Period | None
    date_is_stated: bool
    when: str
    place: str
    articles: frozenset[str]
    passages: Sequence[Passage]  # in the order of the news stream
    key_passage: Passage

    @property
    def day(self) -> date:
        """For ordering. An incident with no date comes last."""
        return self.period.start if self.period else date.max

    @property
    def reports(self) -> int:
        return len(self.articles)

    @property
    def rank(self) -> tuple[int, int, int]:
        """Sorts the most reported first."""
        return -self.reports, -len(self.passages), self.number

    @property
    def dateline(self) -> str:
        return f"Reported {self.when}" if self.period and not self.date_is_stated else self.when

    @property
    def size(self) -> str:
        return counted(self.reports, "report")


class Topic:
    """Some cards of one topic. The most reported of them speaks for it."""

    def __init__(self, cards: Sequence[Card]) -> None:
        self.cards = cards
        self.lead = cards[0]
        self.id = self.lead.topic
        self.reports = len(frozenset().union(*(card.articles for card in cards)))

    @cached_property
    def period(self) -> Period | None:
        """That of its main incidents, so that an aside about 1986 does not stretch it."""
        main = (each for each in self.cards if 3 * each.reports >= self.lead.reports)
        return span_of(each for each in main if each.period and each.period.days == 1) or (
            self.lead.period
        )

    @property
    def when(self) -> str:
        return period_in_words(self.period)

    @cached_property
    def place(self) -> str:
        places = Counter(each.place for each in self.cards[:_MAIN_CARDS] if each.place)
        return self.lead.place or max(places, key=places.__getitem__, default="")


class Atlas:
    def __init__(self, collection: Collection, network: Network) -> None:
        self.collection, self.network = collection, network
        self.documents = {each.id: each for each in collection.documents_by_date()}
        self._stream = {key: number for number, key in enumerate(self.documents)}

    @cached_property
    def cards(self) -> dict[str, Card]:
        """By id, the most reported first."""
        cards = starmap(self._card, enumerate(self.network.with_topics().incidents))
        return {each.id: each for each in sorted(cards, key=lambda card: card.rank)}

    @cached_property
    def card_of(self) -> dict[str, Card]:
        return {each.reference: card for card in self.cards.values() for each in card.passages}

    @cached_property
    def _links(self) -> dict[str, list[Link]]:
        links = defaultdict(list)
        for link in self.network.links or ():
            links[link.source].append(link)
            links[link.target].append(link)
        return links

    def passage(self, reference: str) -> Passage:
        key, _, position = reference.rpartition("#")
        return Passage(reference, self.documents[key].passages[int(position)], self.documents[key])

    def links_of(self, card: Card) -> Sequence[Link]:
        return self._links.get(card.id, ())

    def links_among(self, cards: Iterable[Card]) -> list[Link]:
        ids = dict.fromkeys(card.id for card in cards)
        leaving = (link for key in ids for link in self._links.get(key, ()) if link.source == key)
        return [link for link in leaving if link.target in ids]

    @cached_property
    def topics(self) -> list[Topic]:
        return topics_of(self.cards.values())

    @cached_property
    def period(self) -> Period | None:
        """From the first article to the last."""
        days = [day for each in self.documents.values() if (day := each.published_on)]
        return Period(min(days), max(days)) if days else None

    def _card(self, number: int, incident: Incident) -> Card:
        passages = [self.passage(ref) for ref in incident.passages]
        passages.sort(key=lambda each: (self._stream[each.document.id], each.position))
        if incident.key_passage not in incident.passages:
            incident = describe(passages).applied_to(incident)
        period = None
        with suppress(ValueError):  # A file may give any text as a date.
            period = Period.fromisoformat(incident.date or "")
        return Card(
            id=incident.id,
            number=number,
            topic=incident.topic or f"#{incident.id}",
            title=incident.label.strip() or incident.id,
            period=period,
            date_is_stated=incident.date_is_stated,
            when=period_in_words(period) if period or not incident.date else incident.date,
            place=incident.place,
            articles=frozenset(each.document.id for each in passages),
            passages=passages,
            key_passage=self.passage(incident.key_passage or incident.passages[0]),
        )


def topics_of(cards: Iterable[Card]) -> list[Topic]:
    """The most reported first, from cards that are in that order too."""
    groups = defaultdict(list)
    for card in cards:
        groups[card.topic].append(card)
    return sorted(map(Topic, groups.values()), key=lambda topic: (-topic.reports, topic.lead.rank))


def span_of(cards: Iterable[Card]) -> Period | None:
    periods = [card.period for card in cards if card.period]
    if not periods:
        return None
    return Period(min(each.start for each in periods), max(each.end for each in periods))
