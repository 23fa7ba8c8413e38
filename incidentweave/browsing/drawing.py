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


class Route(NamedTuple):
    link: Link
    points: list[Point]  # from the source to the target, turning only at right angles
    label_at: Point


@dataclass(frozen=True)
class Drawing:
    spots: list[Spot]  # in reading order
    routes: list[Route]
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


def draw(cards: Sequence[Card], links: Sequence[Link], unseen: Sequence[Link] = ()) -> Drawing:
    cells = place_cards(cards, links, unseen)
    ends = [sorted((cells[link.source], cells[link.target])) for link in links]
    wires = [_Wire(link, upper, lower) for link, (upper, lower) in zip(links, ends, strict=True)]
    _choose_ways(wires, set(cells.values()))
    _choose_ports(wires)
    rows, columns = (max((cell[n] + 1 for cell in cells.values()), default=0) for n in (0, 1))
    tracks = [_separated(spans) for spans in _crossings(wires, rows)]
    crossed = {row for wire in wires for row in range(wire.upper[0], wire.lower[0])}
    tops, levels = [float(_MARGIN)], []
    for row, own in enumerate(tracks):
        count = max(own.values(), default=0)
        step = min(_TRACK, _MAX_TRACKS_HEIGHT / max(1, count))
        first = tops[-1] + CARD_HEIGHT + _ABOVE_TRACKS
        levels.append({upper: first + step * track for upper, track in own.items()})
        bare = tops[-1] + CARD_HEIGHT + _BARE_CHANNEL
        tops.append(first + step * count + _BELOW_TRACKS if row in crossed else bare)
    by_id = {card.id: card for card in cards}
    in_reading_order = sorted(cells, key=cells.__getitem__)
    return Drawing(
        spots=[
            Spot(by_id[key], _left(cells[key][1]), tops[cells[key][0]]) for key in in_reading_order
        ],
        routes=[_route(wire, cells, tops, levels) for wire in wires],
        width=_left(columns),
        height=tops[-1],
    )


def _left(column: int) -> float:
    return _GUTTER + column * (CARD_WIDTH + _GUTTER)


def _centre(column: int) -> float:
    return _left(column) + CARD_WIDTH / 2


def _choose_ways(wires: Sequence[_Wire], occupied: set[Cell]) -> None:
    """The links of one card share a lane, like the branches of a family tree."""
    spans: dict[int, dict[Cell, list[float]]] = defaultdict(lambda: defaultdict(list))
    for wire in wires:
        (top, column), (bottom, goal) = wire.upper, wire.lower
        wire.x = _centre(column)
        if any((row, column) in occupied for row in range(top + 1, bottom)):
            wire.gutter = goal + (goal < column)
            spans[wire.gutter][wire.upper] += [top, bottom - 1]
    lanes = {gutter: _separated(own) for gutter, own in spans.items()}
    for wire in wires:
        if wire.gutter is not None:
            own = lanes[wire.gutter]
            share = (own[wire.upper] + 1) / (max(own.values()) + 2)
            wire.x = _left(wire.gutter) - _GUTTER * share


def _choose_ports(wires: Sequence[_Wire]) -> None:
    """Only a link from straight above takes a card's middle, where its own links leave."""
    sides = defaultdict(list)
    for wire in wires:
        wire.port = centre = _centre(wire.lower[1])
        if wire.x != centre:
            sides[wire.lower, 1 if wire.x > centre else -1].append(wire)
    for (_, side), own in sides.items():
        step = min(_LABEL_ROOM, (CARD_WIDTH / 2 - 8) / len(own))
        for number, wire in enumerate(sorted(own, key=lambda each: side * each.x), 1):
            wire.port += side * number * step


def _crossings(wires: Sequence[_Wire], rows: int) -> list[dict[Cell, list[float]]]:
    """For each channel: the stretch that the links of each card need."""
    spans: list[dict[Cell, list[float]]] = [defaultdict(list) for _ in range(rows)]
    for wire in wires:
        start = _centre(wire.upper[1])
        for row, ends in (wire.upper[0], (start, wire.x)), (wire.lower[0] - 1, (wire.x, wire.port)):
            if ends[0] != ends[1]:
                spans[row][wire.upper] += ends
    return spans


def _separated(spans: Mapping[Key, Sequence[float]]) -> dict[Key, int]:
    """A lane for each span, as low as it can be without touching another span in it."""
    ends: list[float] = []
    lanes = {}
    for key in sorted(spans, key=lambda key: min(spans[key])):
        lane = next((n for n, end in enumerate(ends) if end < min(spans[key])), len(ends))
        ends[lane : lane + 1] = [max(spans[key])]
        lanes[key] = lane
    return lanes


def _route(
    wire: _Wire, cells: Mapping[str, Cell], tops: Sequence[float], levels: list[dict[Cell, float]]
) -> Route:
    (top, column), bottom = wire.upper, wire.lower[0]
    points = [(_centre(column), tops[top] + CARD_HEIGHT)]
    for row, x in (top, wire.x), (bottom - 1, wire.port):
        if x != points[-1][0]:
            y = levels[row][wire.upper]
            points += [(points[-1][0], y), (x, y)]
    points.append((wire.port, tops[bottom]))
    label_at = wire.port, tops[bottom] - _LABEL_RISE
    is_down = cells[wire.link.source] == wire.upper
    return Route(wire.link, points if is_down else points[::-1], label_at)
