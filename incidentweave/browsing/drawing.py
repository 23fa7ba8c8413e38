"""The geometry of a graph: where each card stands, and the route of each link between the cards.

The page and the picture files all draw from this, so they cannot differ.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from incidentweave.browsing.atlas import Card
from incidentweave.browsing.grid import Cell, place_cards
from incidentweave.network import Link

CARD_WIDTH, CARD_HEIGHT = 196, 104
_GUTTER, _MARGIN = 32, 18
_ABOVE_TRACKS, _TRACK, _BELOW_TRACKS = 12, 8, 30
_BARE_CHANNEL = 20
_MAX_TRACKS_HEIGHT = 120
_LABEL_ROOM, _LABEL_RISE = 76, 18

Point = tuple[float, float]
Key = TypeVar("Key", bound=Hashable)


class Spot(NamedTuple):
    card: Card
    x: float
    y: float
    height: float


class Route(NamedTuple):
    link: Link
    points: list[Point]  # from the source to the target, turning only at right angles
    label_at: Point


@dataclass(frozen=True)
class Drawing:
    spots: list[Spot]  # in reading order
    routes: list[Route]
    card_width: float
    width: float
    height: float


@dataclass
class _Wire:
    """A link on its way down. It goes across only in the channel below a row."""

    link: Link
    upper: Cell
    lower: Cell
    gutter: int | None = None  # the one left of this column, if its own column is in the way
    x: float = 0  # of the long way down
    port: float = 0  # where it meets the lower card


class _Sheet:
    """Columns have one width. Each row is as high as its highest card, with a channel below it."""

    def __init__(self, card_width: float, heights: list[float]) -> None:
        self.card_width, self.heights = card_width, heights
        self.tops = [float(_MARGIN)]
        self.levels: list[
            dict[Cell, float]
        ] = []  # for each channel, the track of each card's links

    def left(self, column: int) -> float:
        return _GUTTER + column * (self.card_width + _GUTTER)

    def centre(self, column: int) -> float:
        return self.left(column) + self.card_width / 2

    def make_room(self, wires: Sequence[_Wire]) -> None:
        spans: list[dict[Cell, list[float]]] = [defaultdict(list) for _ in self.heights]
        for wire in wires:
            leaving, arriving = (self.centre(wire.upper[1]), wire.x), (wire.x, wire.port)
            for row, ends in (wire.upper[0], leaving), (wire.lower[0] - 1, arriving):
                if ends[0] != ends[1]:
                    spans[row][wire.upper] += ends
        crossed = {row for wire in wires for row in range(wire.upper[0], wire.lower[0])}
        for row, tracks in enumerate(map(_separated, spans)):
            count = max(tracks.values(), default=0)
            step = min(_TRACK, _MAX_TRACKS_HEIGHT / max(1, count))
            bottom = self.tops[row] + self.heights[row]
            self.levels.append({k: bottom + _ABOVE_TRACKS + step * n for k, n in tracks.items()})
            channel = _ABOVE_TRACKS + step * count + _BELOW_TRACKS
            self.tops.append(bottom + (channel if row in crossed else _BARE_CHANNEL))

    def route(self, wire: _Wire, is_down: bool) -> Route:
        (top, column), bottom = wire.upper, wire.lower[0]
        points = [(self.centre(column), self.tops[top] + self.heights[top])]
        for row, x in (top, wire.x), (bottom - 1, wire.port):
            if x != points[-1][0]:
                y = self.levels[row][wire.upper]
                points += [(points[-1][0], y), (x, y)]
        points.append((wire.port, self.tops[bottom]))
        label_at = wire.port, self.tops[bottom] - _LABEL_RISE
        return Route(wire.link, points if is_down else points[::-1], label_at)


def draw(
    cards: Sequence[Card],
    links: Sequence[Link],
    unseen: Sequence[Link] = (),
    *,
    most_columns: int = 4,
    card_width: float = CARD_WIDTH,
    heights: Mapping[str, float] = {},
) -> Drawing:
    """`unseen` links count for the order of the cards, and are not drawn."""
    cells = place_cards(cards, links, unseen, most_columns)
    rows, columns = (max((cell[n] + 1 for cell in cells.values()), default=0) for n in (0, 1))
    sheet = _Sheet(card_width, [CARD_HEIGHT] * rows)
    for key, (row, _) in cells.items():
        sheet.heights[row] = max(sheet.heights[row], heights.get(key, 0))
    ends = [sorted((cells[link.source], cells[link.target])) for link in links]
    wires = [_Wire(link, upper, lower) for link, (upper, lower) in zip(links, ends, strict=True)]
    _choose_ways(wires, set(cells.values()), sheet)
    _choose_ports(wires, sheet)
    sheet.make_room(wires)
    placed = sorted(((cells[card.id], card) for card in cards), key=lambda each: each[0])
    return Drawing(
        spots=[Spot(c, sheet.left(x), sheet.tops[y], sheet.heights[y]) for (y, x), c in placed],
        routes=[sheet.route(wire, cells[wire.link.source] == wire.upper) for wire in wires],
        card_width=card_width,
        width=sheet.left(columns),
        height=sheet.tops[-1],
    )


def _choose_ways(wires: Sequence[_Wire], occupied: set[Cell], sheet: _Sheet) -> None:
    """The links of one card share a lane, like the branches of a family tree."""
    spans: dict[int, dict[Cell, list[float]]] = defaultdict(lambda: defaultdict(list))
    for wire in wires:
        (top, column), (bottom, goal) = wire.upper, wire.lower
        wire.x = sheet.centre(column)
        if any((row, column) in occupied for row in range(top + 1, bottom)):
            wire.gutter = goal + (goal < column)
            spans[wire.gutter][wire.upper] += [top, bottom - 1]
    lanes = {gutter: _separated(own) for gutter, own in spans.items()}
    for wire in wires:
        if wire.gutter is not None:
            own = lanes[wire.gutter]
            share = (own[wire.upper] + 1) / (max(own.values()) + 2)
            wire.x = sheet.left(wire.gutter) - _GUTTER * share


def _choose_ports(wires: Sequence[_Wire], sheet: _Sheet) -> None:
    """Only a link from straight above takes a card's middle, where its own links leave."""
    sides = defaultdict(list)
    for wire in wires:
        wire.port = centre = sheet.centre(wire.lower[1])
        if wire.x != centre:
            sides[wire.lower, 1 if wire.x > centre else -1].append(wire)
    for (_, side), own in sides.items():
        step = min(_LABEL_ROOM, (sheet.card_width / 2 - 8) / len(own))
        for number, wire in enumerate(sorted(own, key=lambda each: side * each.x), 1):
            wire.port += side * number * step


def _separated(spans: Mapping[Key, Sequence[float]]) -> dict[Key, int]:
    """A lane for each span, as low as it can be without touching another span in it."""
    ends: list[float] = []
    lanes = {}
    for key in sorted(spans, key=lambda key: min(spans[key])):
        lane = next((n for n, end in enumerate(ends) if end < min(spans[key])), len(ends))
        ends[lane : lane + 1] = [max(spans[key])]
        lanes[key] = lane
    return lanes
