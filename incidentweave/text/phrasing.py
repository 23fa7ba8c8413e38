"""Short pieces of text for people to read."""

from collections.abc import Sequence
from datetime import date
from urllib.parse import urlsplit

from incidentweave.text.dates import MONTHS, Period

TITLE_LENGTH = 80


def opening_words(text: str) -> str:
    """The start of a passage, cut at a word where there is one, to stand in for a title."""
    text = " ".join(text[: 4 * TITLE_LENGTH].split())
    if len(text) <= TITLE_LENGTH:
        return text
    return text[:TITLE_LENGTH].rsplit(" ", 1)[0].rstrip(",;:") + "\N{HORIZONTAL ELLIPSIS}"


def counted(number: int, noun: str) -> str:
    """Such as "1 passage" or "1,200 passages"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def period_in_words(period: Period | None) -> str:
    """Such as "4 Mar 2024", "Mar 2024" or "4-9 Mar 2024"."""
    if period is None:
        return "No date"
    first, last = map(_day_parts, period)
    if period.days == 1:
        return " ".join(first)
    if "/" not in (written := period.isoformat()):
        return " ".join(first[1:] if "-" in written else first[2:])
    own = 3 if first[2] != last[2] else 2 if first[1] != last[1] else 1
    dash = "\N{EN DASH}" if own == 1 else " \N{EN DASH} "
    return dash.join([" ".join(first[:own]), " ".join(last)])


def _day_parts(day: date) -> list[str]:
    return [str(day.day), MONTHS[day.month - 1][:3].title(), str(day.year)]


def source_name(source: str) -> str:
    """A URL's host, or that of the page it archives. Any other source stays as it is."""
    if not source.startswith(("http://", "https://")):
        return source
    try:
        host = urlsplit("//" + source.partition("?")[0].rpartition("://")[2]).hostname
    except ValueError:
        return source
    return (host or source).removeprefix("www.")
