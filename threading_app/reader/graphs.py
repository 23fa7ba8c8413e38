"""A drawing, with the words and looks that a page or a picture gives it."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from incidentweave.browsing.drawing import Drawing, Route
from incidentweave.network import Link

_LABEL_WIDTH = 72


class Look(NamedTuple):
    """How a kind of line is drawn. Colours are CSS variables, and never the only cue."""

    name: str
    meaning: str
    colour: str
    width: float = 1.5
    dashes: tuple[int, ...] = ()
    head: str = "triangle"  # or "chevron", or "none"

    @property
    def dash_array(self) -> str:
        return " ".join(map(str, self.dashes)) or "none"


LOGICAL = Look("logical", "Led to, as labelled", "ink")
FOLLOW_UP = Look("follow-up", "Follow-up", "edge", head="chevron")
UNTYPED = Look("untyped", "Led to", "edge")
RELATED = Look("related", "Only related", "edge", width=1, dashes=(4, 4), head="none")
TYPE_MEANINGS = {
    "consequence": "The later incident is a result of the earlier.",
    "reaction": "The later incident is someone's answer to the earlier.",
    "follow-up": "The later incident is the next thing that happened.",
    "background": "The earlier incident is needed to understand the later.",
    "comment": "The later incident is a comment on the earlier.",
    "analysis": "The later incident explains the earlier.",
    "prediction": "The later incident is expected because of the earlier.",
    "related": "They have something in common, and neither is said to lead to the other.",
    None: "One led to the other, in a way that is not named.",
}


class Line(NamedTuple):
    route: Route
    look: Look
    label: str


def by_type(link: Link) -> tuple[Look, str]:
    plain = {None: UNTYPED, "follow-up": FOLLOW_UP, "related": RELATED}
    return (plain[link.type], "") if link.type in plain else (LOGICAL, link.type or "")


@dataclass
class Graph:
    drawing: Drawing
    looks: Callable[[Link], tuple[Look, str]] = by_type

    def __post_init__(self) -> None:
        self.lines: list[Line] = []
        labelled: dict[float, list[float]] = defaultdict(list)
        for route in self.drawing.routes:
            look, label = self.looks(route.link)
            x, y = route.label_at
            if any(abs(x - other) < _LABEL_WIDTH for other in labelled[y]):
                label = ""  # The panel and the list still name its type.
            if label:
                labelled[y].append(x)
            self.lines.append(Line(route, look, label))
        self.legend = legend_of(line.look for line in self.lines)
        reports = sorted(spot.card.reports for spot in self.drawing.spots)
        self.reports_of_a_main_card = 1 + (reports[len(reports) * 2 // 3] if reports else 0)
        self.has_main_cards = bool(reports) and reports[-1] >= self.reports_of_a_main_card

    def for_script(self) -> dict[str, Any]:
        """The cards are in the page already, in the same order."""
        return {
            "width": self.drawing.width,
            "height": self.drawing.height,
            "cards": [
                {"id": card.id, "x": x, "y": y, "width": self.drawing.card_width, "height": height}
                for card, x, y, height in self.drawing.spots
            ],
            "looks": [look._asdict() for look in self.legend],
            "lines": [
                {
                    "from": line.route.link.source,
                    "to": line.route.link.target,
                    "points": line.route.points,
                    "look": line.look.name,
                    "label": line.label,
                    "labelAt": line.route.label_at,
                }
                for line in self.lines
            ],
        }


def legend_of(looks: Iterable[Look]) -> list[Look]:
    return sorted(set(looks), key=lambda look: (look.head == "none", look.name))
