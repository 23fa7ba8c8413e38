"""A storyline is dated entries about one collection."""

import datetime
from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

Scope = Literal["global", "local"]


class Entry(Struct, frozen=True, omit_defaults=True):
    date: datetime.date
    text: tuple[str, ...]
    end: datetime.date | None = None
    passages: tuple[str, ...] = ()  # from a system, one for each sentence of the text

    def sourced(self) -> Iterator[tuple[str, str | None]]:
        """Each sentence, with its passage if there is one for each."""
        is_paired = len(self.passages) == len(self.text)
        return zip(self.text, self.passages if is_paired else [None] * len(self.text), strict=True)


class Storyline(Struct, frozen=True, omit_defaults=True):
    """Whoever wrote it. A collection's timelines are of this type."""

    entries: tuple[Entry, ...]
    name: str = ""

    def sentences(self) -> list[str]:
        return [sentence for entry in self.entries for sentence in entry.text]

    def word_count(self) -> int:
        return sum(len(sentence.split()) for sentence in self.sentences())

    def by_date(self) -> dict[datetime.date, list[str]]:
        """The sentences of each date that has any, in order of date."""
        days: dict[datetime.date, list[str]] = {}
        for entry in sorted(self.entries, key=lambda entry: entry.date):
            if entry.text:
                days.setdefault(entry.date, []).extend(entry.text)
        return days


class Burst(Struct, frozen=True):
    date: datetime.date
    end: datetime.date
    peak: datetime.date


class Aspect(Struct, frozen=True):
    """A sub-event, as the mixture-event-aspect model finds it."""

    id: str
    scope: Scope
    words: tuple[str, ...]
    sentences: int
    curve: dict[datetime.date, float]  # the share of its sentences on each day that has any
    bursts: tuple[Burst, ...]


class RankedEntry(Entry, frozen=True, omit_defaults=True):
    ranks: tuple[int, ...] = ()  # of each sentence: 1 is the last to go from a shorter storyline
    aspect: str | None = None
    scope: Scope | None = None


class Written(Storyline, frozen=True, omit_defaults=True):
    """A system's storyline, with how it was made."""

    entries: tuple[RankedEntry, ...]
    collection: str = ""
    system: str = ""
    parameters: dict[str, Any] = {}
    notices: tuple[str, ...] = ()
    aspects: tuple[Aspect, ...] = ()

    def shortened(self, sentences: int) -> "Written":
        """With only its best sentences. A storyline with no ranks stays whole."""
        entries = (_best_of(entry, sentences) for entry in self.entries)
        return replace(self, entries=tuple(entry for entry in entries if entry.text))


def _best_of(entry: RankedEntry, worst_rank: int) -> RankedEntry:
    if not entry.ranks:
        return entry
    kept = [place for place, rank in enumerate(entry.ranks) if rank <= worst_rank]
    return replace(
        entry,
        text=tuple(entry.text[place] for place in kept),
        passages=tuple(entry.passages[place] for place in kept),
        ranks=tuple(entry.ranks[place] for place in kept),
    )
