"""A graph as a file that stands alone: an SVG picture, or a whole network as one HTML page."""

from base64 import b64encode
from functools import cache

from django.template.loader import render_to_string

from incidentweave.browsing.atlas import Atlas
from incidentweave.browsing.copies import fold_copies
from incidentweave.browsing.scene import MAX_CARDS, scene_of
from incidentweave.formats.xml_text import xml_safe
from threading_app.downloads import static_file
from threading_app.reader.graphs import Graph
from threading_app.reader.panel import neighbours_of

_FONTS = {
    "Source Serif": "vendor/fonts/source-serif-4-latin-wght-normal.woff2",
    "Libre Franklin": "vendor/fonts/libre-franklin-latin-wght-normal.woff2",
}
_LINKS_LISTED = 12
_LEGEND_ENTRY, _LEGEND_HEIGHT = 170, 28


def svg_picture(graph: Graph, title: str) -> str:
    width = max(graph.drawing.width, _LEGEND_ENTRY * len(graph.legend) + 2 * _LEGEND_HEIGHT)
    size = {"width": width, "height": graph.drawing.height + _LEGEND_HEIGHT}
    context = {"graph": graph, "title": title, "fonts": _fonts(), **size}
    return xml_safe(render_to_string("threading_app/reader/picture.svg", context), " ")


def offline_page(atlas: Atlas, title: str, origin: str) -> str:
    """It has no script, and loads nothing."""
    is_small = len(atlas.cards) <= MAX_CARDS
    groups = [list(atlas.cards.values())] if is_small else [each.cards for each in atlas.topics]
    sections = []
    for cards in filter(None, groups):
        drawn = cards[:MAX_CARDS]
        incidents = [
            (card, neighbours_of(atlas, card, bool)[:_LINKS_LISTED], fold_copies(card.passages))
            for card in sorted(cards, key=lambda card: (card.day, card.number))
        ]
        graph = len(cards) > 1 and Graph(scene_of(drawn, atlas.links_among(drawn)).drawing)
        sections.append({"lead": cards[0], "graph": graph, "incidents": incidents})
    context = {"atlas": atlas, "title": title, "origin": origin, "sections": sections}
    return render_to_string("threading_app/reader/offline.html", context | {"fonts": _fonts()})


@cache
def _fonts() -> dict[str, str]:
    return {family: b64encode(static_file(name)).decode() for family, name in _FONTS.items()}
