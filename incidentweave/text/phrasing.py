"""Short pieces of text for people to read."""

from collections.abc import Sequence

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
