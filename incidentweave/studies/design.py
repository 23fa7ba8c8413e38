"""The order of a study's questions, and who reads what."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

_SHUFFLES = 200


def question_order(places: Sequence[int], seed: int) -> list[int]:
    """Indices into `places`, the position of each answer in the articles.

    Of many shuffles, this is the one that least follows the articles, forwards or backwards.
    """
    random = Random(seed)
    in_text = sorted(range(len(places)), key=places.__getitem__)
    middle = (len(places) - 1) / 2

    def likeness(ranks: list[int]) -> tuple[float, bool]:
        covariance = sum((asked - middle) * (rank - middle) for asked, rank in enumerate(ranks))
        return abs(covariance), covariance > 0

    shuffles = (random.sample(range(len(places)), len(places)) for _ in range(_SHUFFLES))
    return [in_text[rank] for rank in min(shuffles, key=likeness)]


class Cell(NamedTuple):
    """One condition of one collection. Conditions of a `name` are alike across collections."""

    id: int
    collection: int
    name: str


def next_cell(
    cells: Sequence[Cell], readers: Mapping[int, int], own: Sequence[Cell], random: Random
) -> Cell | None:
    """The one with the fewest readers, in a collection that this participant has not read.

    Ties go to a condition that they have not had, then to the least read collection, then by lot.
    """
    had, load = Counter(cell.name for cell in own), Counter[int]()
    for cell in cells:
        load[cell.collection] += readers.get(cell.id, 0)
    read = {cell.collection for cell in own}
    return min(
        (cell for cell in cells if cell.collection not in read),
        key=lambda c: (readers.get(c.id, 0), had[c.name], load[c.collection], random.random()),
        default=None,
    )
