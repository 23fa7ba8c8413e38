"""What the reader shows, worked out from the URL alone."""

import zlib
from collections.abc import Sequence
from dataclasses import fields, replace
from datetime import date
from functools import cached_property
from typing import Any

from django import forms
from django.core.paginator import Page, Paginator
from django.http import QueryDict

from incidentweave.browsing.atlas import Card, Topic, topics_of
from incidentweave.browsing.scene import MAX_CARDS, Scene, scene_of
from incidentweave.browsing.search import Filters, Index
from incidentweave.network import Link
from threading_app.reader.graphs import Graph

TOPICS_PER_PAGE = 20
CARDS_PER_PART = 40
LISTED_PER_PAGE = 30
SELECTION = "incident", "to", "passages"


class ReaderQuery(forms.Form):
    """Any value that cannot be read is left out."""

    q = forms.CharField(max_length=200)
    person = forms.CharField(max_length=200)
    place = forms.CharField(max_length=200)
    source = forms.CharField(max_length=200)
    type = forms.CharField(max_length=20)
    after = forms.DateField()
    before = forms.DateField()
    view = forms.ChoiceField(choices=[("graph", ""), ("list", "")])
    links = forms.ChoiceField(choices=[("strong", ""), ("all", "")])
    order = forms.ChoiceField(choices=[("date", "")])
    page = forms.IntegerField(min_value=1)
    topic = forms.CharField(strip=False)
    part = forms.IntegerField(min_value=1)
    incident = forms.CharField(strip=False)
    to = forms.CharField(strip=False)  # with `incident`, selects the link between them
    passages = forms.IntegerField(min_value=1)


class Reader:
    """`cards` pass the filters. Few are drawn at once; many are listed by topic."""

    def __init__(self, index: Index, query: QueryDict) -> None:
        self.index, self.atlas = index, index.atlas
        form = ReaderQuery(query)
        form.is_valid()
        self.asked: dict[str, Any] = form.cleaned_data
        names = {each.name for each in fields(Filters)} & self.asked.keys()
        self.filters = Filters(**{name: self.asked[name] for name in names})
        self.cards = index.find(self.filters)
        self.selected = self.atlas.cards.get(self.asked.get("incident", ""))
        if "passage" in query:
            self.selected = self.atlas.card_of.get(query.get("passage", ""))
        self.is_list = self.asked.get("view") == "list"
        self.is_large = len(self.cards) > MAX_CARDS
        self.by_date = self.asked.get("order") == "date" or not self.is_large
        self.topic: Topic | None = None
        self.page_at_start: int | None = None
        self.part: Page[Card] | None = None
        if self.is_list:
            cards = sorted(self.cards, key=_by_day) if self.by_date else self.cards
            self.page: Page[Any] = self._turn_to("page", cards, LISTED_PER_PAGE, self.selected)
        elif self.is_large:
            self._open_topic()

    def _open_topic(self) -> None:
        topics = topics_of(self.cards) if self.filters else self.atlas.topics
        # Before the first article there are only asides, so the order of time opens after them.
        start = self.atlas.period.start if self.atlas.period else date.min
        self.page_at_start = 1 + sum(_day_of(each) < start for each in topics) // TOPICS_PER_PAGE
        if self.by_date:
            topics = sorted(topics, key=_day_of)
        is_shown = self.selected in self.cards
        wanted = self.selected.topic if self.selected and is_shown else self.asked.get("topic")
        self.topic = next((t for t in topics if t.id == wanted or len(topics) == 1), None)
        self.page = self._turn_to("page", topics, TOPICS_PER_PAGE, self.topic)
        if self.topic:
            self.asked["topic"] = self.topic.id
            spare = MAX_CARDS - CARDS_PER_PART
            self.part = self._turn_to(
                "part", self.topic.cards, CARDS_PER_PART, self.selected, spare
            )

    def _turn_to(
        self, key: str, items: Sequence[Any], size: int, chosen: object, orphans: int = 0
    ) -> "Page[Any]":
        """The page that holds the chosen item, or else the one that was asked for."""
        number = items.index(chosen) // size + 1 if chosen in items else self.asked.get(key)
        page = Paginator(items, size, orphans).get_page(number)
        self.asked[key] = page.number if page.number > 1 else None
        return page

    @cached_property
    def on_stage(self) -> Sequence[Card]:
        if self.is_list:
            return list(self.page)
        return list(self.part or ()) if self.is_large else self.cards

    @cached_property
    def scene(self) -> Scene:
        links = list(filter(self.shows, self.atlas.links_among(self.on_stage)))
        return scene_of(self.on_stage, links, all_links=self.asked.get("links") == "all")

    @cached_property
    def graph(self) -> Graph:
        return Graph(self.scene.drawing)

    def shows(self, link: Link) -> bool:
        is_hidden = not link.is_strong and self.asked.get("links") == "strong"
        return self.filters.allows(link) and not is_hidden

    @property
    def has_weak_links(self) -> bool:
        return not all(link.is_strong for link in self.atlas.links_among(self.on_stage))

    @property
    def is_filtered_by_field(self) -> bool:
        return bool(replace(self.filters, q=""))

    @cached_property
    def stage(self) -> QueryDict:
        """The query of this view, with nothing selected."""
        query = QueryDict(mutable=True)
        query.update({k: str(v) for k, v in self.asked.items() if v and k not in SELECTION})
        return query

    @property
    def page_query(self) -> QueryDict:
        """The query of this page of the list, with no topic open."""
        query = self.stage.copy()
        for name in ("topic", "part"):
            query.pop(name, None)
        query["page"] = str(self.page.number)
        return query

    @property
    def stage_key(self) -> str:
        """While this stays the same, only the panel need be sent."""
        return str(zlib.crc32(self.stage.urlencode().encode()))


def _by_day(card: Card) -> tuple[object, ...]:
    return card.day, card.number


def _day_of(topic: Topic) -> date:
    return topic.period.start if topic.period else date.max
