"""A storyline is dated entries about one collection."""

import datetime

from msgspec import Struct


class Entry(Struct, frozen=True, omit_defaults=True):
    date: datetime.date
    text: tuple[str, ...]
    end: datetime.date | None = None
    passages: tuple[str, ...] = ()


class Storyline(Struct, frozen=True, omit_defaults=True):
    entries: tuple[Entry, ...]
    name: str = ""
