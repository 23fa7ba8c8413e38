"""What of some incidents is drawn, so that the drawing can still be read."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from incidentweave.browsing.atlas import Card
from incidentweave.browsing.drawing import Drawing, draw
from incidentweave.network import Link

MAX_CARDS = 60
_ALWAYS_DRAWN = 12
_LINKS_PER_CARD = 1.2  # With more than this, a drawing is a tangle.


@dataclass(frozen=True)
class Scene:
    drawing: Drawing
    asides: list[Card]  # reported once and linked to nothing here, so listed below the drawing
    links_left_out: int


def scene_of(cards: Sequence[Card], links: Sequence[Link], all_links: bool = False) -> Scene:
    """`links` are those among the cards."""
    linked = _ends(links)
    asides = [card for card in cards if card.reports == 1 and card.id not in linked]
    if len(cards) <= _ALWAYS_DRAWN or len(asides) == len(cards):
        asides = []
    drawn = list(links) if all_links else main_links(links)
    return Scene(
        drawing=draw([card for card in cards if card not in asides], drawn, links),
        asides=sorted(asides, key=lambda card: (card.day, card.number)),
        links_left_out=len(links) - len(drawn),
    )


def main_links(links: Sequence[Link]) -> list[Link]:
    """Every card keeps its strongest link. One that a person made has no confidence, and stays."""
    if len(links) <= _LINKS_PER_CARD * len(_ends(links)):
        return list(links)
    reached: Counter[str] = Counter()
    kept = []
    for link in sorted(links, key=lambda each: (not each.is_strong, -(each.confidence or 0))):
        if link.confidence is None or not reached[link.target] or not reached[link.source]:
            kept.append(link)
            reached.update((link.source, link.target))
    return kept


def _ends(links: Sequence[Link]) -> set[str]:
    return {end for link in links for end in (link.source, link.target)}
