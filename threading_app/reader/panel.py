"""What the panel beside the graph says: a summary, one incident, or one link."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.core.paginator import Paginator

from incidentweave.browsing.atlas import Atlas, Card
from incidentweave.browsing.copies import fold_copies
from incidentweave.browsing.scene import MAX_CARDS
from incidentweave.network import Link
from threading_app.reader.graphs import TYPE_MEANINGS
from threading_app.reader.state import Reader

PASSAGES_PER_PAGE = 60
LINKS_LISTED = 30
IN_BRIEF = 8


class Neighbour(NamedTuple):
    card: Card
    link: Link
    relation: str


def neighbours_of(atlas: Atlas, card: Card, shows: Callable[[Link], bool]) -> list[Neighbour]:
    """The strongest first, and weak links last."""
    links = sorted(
        filter(shows, atlas.links_of(card)),
        key=lambda link: (not link.is_strong, -(link.confidence or 0)),
    )
    neighbours = []
    for link in links:
        leads_on = link.source == card.id
        relation = "Leads to" if leads_on else "Follows from"
        other = atlas.cards[link.target if leads_on else link.source]
        neighbours.append(Neighbour(other, link, relation if link.is_strong else "Related to"))
    return neighbours


def panel_of(reader: Reader) -> dict[str, Any]:
    if (card := reader.selected) is None:
        return {"in_brief": _in_order_of_events(reader, _main_cards(reader))}
    neighbours = neighbours_of(reader.atlas, card, reader.shows)
    if other := next((n for n in neighbours if n.card.id == reader.asked.get("to")), None):
        link = other.link
        ends = [reader.atlas.cards[key] for key in (link.source, link.target)]
        return {"link": link, "ends": ends, "meaning": TYPE_MEANINGS[link.type]}
    passages = Paginator(card.passages, PASSAGES_PER_PAGE).get_page(reader.asked.get("passages"))
    around = _in_order_of_events(reader, {card, *reader.on_stage})
    place = around.index(card)
    return {
        "incident": card,
        "neighbours": neighbours[:LINKS_LISTED],
        "link_count": len(neighbours),
        "cause": next((n.card for n in neighbours if n.relation == "Follows from"), None),
        "effect": next((n.card for n in neighbours if n.relation == "Leads to"), None),
        "previous": around[place - 1] if place else None,
        "next": around[place + 1] if place + 1 < len(around) else None,
        "passages": passages,
        "folded": fold_copies(passages),
    }


def _main_cards(reader: Reader) -> set[Card]:
    """In a long story, each stretch of time gets its say, however little was written then."""
    cards = reader.topic.cards if reader.topic else reader.cards
    leaders: dict[int, Card] = {}
    if len(cards) > MAX_CARDS and (span := reader.atlas.period):
        for card in cards:
            if card.reports > 1 and card.period and card.period.days == 1:
                leaders.setdefault((card.day - span.start).days * IN_BRIEF // span.days, card)
    spread = [card for stretch, card in leaders.items() if 0 <= stretch < IN_BRIEF]
    return set(list(dict.fromkeys([*spread, *cards[:IN_BRIEF]]))[:IN_BRIEF])


def _in_order_of_events(reader: Reader, cards: set[Card]) -> list[Card]:
    """As they are drawn, and those that are not by date."""
    drawn = [] if reader.is_list else [spot.card for spot in reader.scene.drawing.spots]
    rest = sorted(cards.difference(drawn), key=lambda card: (card.day, card.number))
    return [card for card in drawn if card in cards] + rest
