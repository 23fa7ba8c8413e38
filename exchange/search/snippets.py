"""The stretch of an article that shows best why it is a hit."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from exchange.search.words import WORD, stem, stems_of
from incidentweave.text.queries import WORD_BREAK, Phrase

READ_LENGTH = 30_000  # of an article, for its snippet and to tell a near-duplicate
_WORDS, _WORDS_BEFORE = 40, 12
_LONGEST = 1000

Snippet = list[tuple[str, bool]]  # stretches of text, and whether each is a match


class _Match(NamedTuple):
    first: int
    last: int
    phrase: Phrase


def snippet_of(body: str, phrases: Sequence[Phrase]) -> Snippet:
    if not (words := list(WORD.finditer(body, 0, READ_LENGTH))):
        return [(body[:_LONGEST], False)]
    matches = _matches([stem(each[0]) for each in words], phrases)
    first = max(0, min(_richest(matches) - _WORDS_BEFORE, len(words) - _WORDS))
    last = min(first + _WORDS, len(words)) - 1
    start = words[first].start() if first else 0
    end = words[last].end() if last < len(words) - 1 else min(len(body), READ_LENGTH)
    end = min(end, start + _LONGEST)
    stretches = [("…" if first else "", False)]
    for match in matches:
        since, until = words[match.first].start(), min(words[match.last].end(), end)
        if start <= since < end:
            stretches += [(body[start:since], False), (body[since:until], True)]
            start = until
    stretches.append((body[start:end] + ("…" if end < len(body) else ""), False))
    cleaned = ((text.replace(WORD_BREAK, "").replace("\n", " "), hit) for text, hit in stretches)
    return [each for each in cleaned if each[0]]


def _matches(stems: list[str], phrases: Sequence[Phrase]) -> list[_Match]:
    found = []
    for phrase in phrases:
        *leading, final = stems_of(phrase.text)
        fitting = {s for s in set(stems) if s.startswith(final)} if phrase.is_prefix else {final}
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
