"""Give each card a row and a column. Time runs down, and links point down where dates allow."""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from statistics import fmean

from incidentweave.browsing.atlas import Card
from incidentweave.network import Link

_LIKELY = 0.3
Cell = tuple[int, int]


def place_cards(
    cards: Sequence[Card], links: Sequence[Link], unseen: Sequence[Link], columns: int
) -> dict[str, Cell]:
    """No link has both ends in one row."""
    neighbours = defaultdict(list)
    for link in links:
        neighbours[link.source].append(link.target)
        neighbours[link.target].append(link.source)
    cells: dict[str, Cell] = {}
    row = 0
    taken: dict[int, date] = {}  # the day of each card in this row, by column
    last_in_column: dict[int, str] = {}

    def is_waiting(key: str | None, but_for: str) -> bool:
        return any(n not in cells and n != but_for for n in neighbours.get(key or "", ()))

    strong = [link for link in (*links, *unseen) if link.is_strong]
    days = _likely_days(cards, strong)
    likely_causes = defaultdict(list)
    for link in strong:
        if (link.confidence or 0) >= _LIKELY:
            likely_causes[link.target].append(link.source)
    for card in _in_order(cards, strong, days):
        above = [cells[key] for key in neighbours[card.id] if key in cells]
        # Along a row too, time runs only the way that text is read.
        first = max((n + 1 for n, day in taken.items() if day < days[card.id]), default=0)
        free = [column for column in range(first, columns) if column not in taken]
        causes = [cells[key] for key in likely_causes[card.id] if key in cells]
        if not free or any(cell[0] == row for cell in (*above, *causes)):
            row, taken, free = row + 1, {}, list(range(columns))
        near = fmean(cell[1] for cell in above) if above else 1 if neighbours[card.id] else 0
        # A column stays clear below a card whose links have still to come down it.
        costs = {
            column: abs(column - near) + 1.5 * is_waiting(last_in_column.get(column), card.id)
            for column in free
        }
        column = min(costs, key=costs.__getitem__)
        cells[card.id] = row, column
        taken[column] = days[card.id]
        last_in_column[column] = card.id
    used = sorted({column for _, column in cells.values()})
    return {key: (row, used.index(column)) for key, (row, column) in cells.items()}


def _in_order(cards: Sequence[Card], links: Sequence[Link], days: dict[str, date]) -> list[Card]:
    """By day, and within a day each topic together, with causes before their effects."""
    first_of_topic: dict[str, int] = {}
    for card in cards:
        first_of_topic[card.topic] = min(card.number, first_of_topic.get(card.topic, card.number))
    by_id = {card.id: card for card in cards}
    effects, causes_left = defaultdict(list), dict.fromkeys(by_id, 0)
    for link in links:
        if days[link.source] == days[link.target]:
            effects[link.source].append(link.target)
            causes_left[link.target] += 1
    depth = dict.fromkeys(by_id, 0)

    # In a cycle every card has a cause left, and the one with the fewest goes first.
    def entry(key: str) -> tuple[date, int, int, int, tuple[int, int, int], str]:
        card = by_id[key]
        return days[key], causes_left[key], first_of_topic[card.topic], depth[key], card.rank, key

    queue = sorted(map(entry, by_id))
    ordered: dict[str, Card] = {}
    while queue:
        key = heapq.heappop(queue)[-1]
        if key not in ordered:
            ordered[key] = by_id[key]
            for effect in effects[key]:
                causes_left[effect] -= 1
                depth[effect] = max(depth[effect], depth[key] + 1)
                heapq.heappush(queue, entry(effect))
    return list(ordered.values())


def _likely_days(cards: Sequence[Card], links: Sequence[Link]) -> dict[str, date]:
    """The day of a first report says only "no later than", so it gives way to what followed."""
    days = {card.id: card.day for card in cards}
    is_loose = {card.id: not card.date_is_stated for card in cards}
    while late := [k for k in links if is_loose[k.source] and days[k.source] > days[k.target]]:
        for link in late:
            days[link.source] = min(days[link.source], days[link.target])
    return days
