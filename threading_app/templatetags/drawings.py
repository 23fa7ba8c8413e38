"""Filters that turn a drawing's geometry into SVG."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import dist

from django import template

from incidentweave.browsing.drawing import Point

register = template.Library()
_CORNER = 7


@register.filter
def rounded_path(points: Sequence[Point]) -> str:
    def near(corner: Point, other: Point) -> str:
        share = min(0.5, _CORNER / dist(corner, other))
        return " ".join(f"{a + share * (b - a):g}" for a, b in zip(corner, other, strict=True))

    corners = (
        f"L{near(corner, before)}Q{corner[0]:g} {corner[1]:g} {near(corner, after)}"
        for before, corner, after in zip(points, points[1:], points[2:], strict=False)
    )
    (x1, y1), (x2, y2) = points[0], points[-1]
    return f"M{x1:g} {y1:g}{''.join(corners)}L{x2:g} {y2:g}"


@register.filter
def arrow_head(points: Sequence[Point]) -> str:
    """A link always meets a card from above or below."""
    (_, before), (x, y) = points[-2:]
    length = 8 if y > before else -8
    return f"M{x - 4:g} {y - length:g}l4 {length}l4 {-length}"


@register.filter
def one_line(text: str, ems: float) -> str:
    return next(_lines_of(text, ems, 1))


@register.filter
def three_lines(text: str, ems: float) -> list[str]:
    """The isolates keep an ellipsis at the end of a line that runs from right to left."""
    lines = _lines_of(text, ems, 3)
    return [line if text.isascii() else f"\u2068{line}\u2069" for line in lines]


def _lines_of(text: str, width: float, most: int) -> Iterator[str]:
    """SVG does not wrap text. `width` is in ems, and the widths of letters are estimated."""
    rest = " ".join(text[:400].split())
    for number in range(1, most + 1):
        fits = sum(total <= width for total in accumulate(map(_ems, rest)))
        if fits == len(rest):
            yield rest
            return
        if number == most:
            yield rest[: fits - 2].rstrip() + "\N{HORIZONTAL ELLIPSIS}"
            return
        end = rest.rfind(" ", 0, fits + 1) + 1 or fits
        yield rest[:end].rstrip()
        rest = rest[end:]


def _ems(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 1
    if letter in "mwMW":
        return 0.88
    return 0.3 if letter in " ijlft.,:;'" else 0.7 if letter.isupper() else 0.54
