"""The stretch of an article that shows best why it is a hit."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from exchange.search.words import WORD, stem, stems_of
from incidentweave.text.queries import WORD_BREAK, Phrase

READ_LENGTH = 30_000  # of an article, for its snippet and to tell a near-duplicate
_STRETCH = 1500  # characters. Most hits show in the first, so the rest is read only if need be.
_WORDS, _WORDS_BEFORE = 40, 12
_LONGEST = 1000
_AROUND_WORDS = re.compile(f"({WORD.pattern})")

Snippet = list[tuple[str, bool]]  # stretches of text, and whether each is a match


class _Match(NamedTuple):
    first: int
    last: int
    phrase: Phrase


def snippet_of(body: str, phrases: Sequence[Phrase]) -> Snippet:
    parts, matches, is_cut = _read_until_found(body, phrases)
    count = len(parts) // 2  # Word n is part 2n + 1.
    first = max(0, min(_richest(matches) - _WORDS_BEFORE, count - _WORDS))
    start = 2 * first + 1 if first else 0
    end = min(2 * (first + _WORDS), len(parts))
    pieces = [(["…" if first else ""], False)]
    for match in matches:
        since, until = 2 * match.first + 1, min(2 * match.last + 2, end)
        if start <= since < end:
            pieces += [(parts[start:since], False), (parts[since:until], True)]
            start = until
    pieces.append(([*parts[start:end], "…" if is_cut or end < len(parts) - 1 else ""], False))
    texts = (("".join(own)[:_LONGEST], is_match) for own, is_match in pieces)
    return [(text.replace(WORD_BREAK, "").replace("\n", " "), hit) for text, hit in texts if text]


def _read_until_found(body: str, phrases: Sequence[Phrase]) -> tuple[list[str], list[_Match], bool]:
    """Gaps and words in turn, the matches among them, and whether the article goes on."""
    parts, stems, read, length = [""], list[str](), 0, _STRETCH
    while True:
        gap = body.find(" ", length, length + _LONGEST)
        end = min(length if gap < 0 else gap, READ_LENGTH)
        joining, *more = _AROUND_WORDS.split(body[read:end])
        parts[-1] += joining
        parts += more
        stems += map(stem, more[::2])
        matches = _matches(stems, phrases)
        has_room = not matches or matches[0].last + _WORDS < len(stems)
        is_enough = has_room and len({each.phrase for each in matches}) == len(phrases)
        if is_enough or end >= min(len(body), READ_LENGTH):
            return parts, matches, end < len(body)
        read, length = end, 2 * end


def _matches(stems: list[str], phrases: Sequence[Phrase]) -> list[_Match]:
    found, distinct = [], set(stems)
    for phrase in phrases:
        *leading, final = stems_of(phrase.text)
        fitting = {s for s in distinct if s.startswith(final)} if phrase.is_prefix else {final}
        if not fitting.isdisjoint(distinct):
            found += [
                _Match(last - len(leading), last, phrase)
                for last, each in enumerate(stems)
                if each in fitting and stems[max(0, last - len(leading)) : last] == leading
            ]
    return sorted(found)


def _richest(matches: list[_Match]) -> int:
    """The first word of the match that has the most different phrases close behind it."""
    places = [each.first for each in matches]

    def variety(number: int) -> int:
        stop = bisect_left(places, places[number] + _WORDS - _WORDS_BEFORE)
        return len({each.phrase for each in matches[number:stop]})

    return places[max(range(len(places)), key=variety)] if places else 0
