"""Storylines, between the database and the library's types."""

from collections.abc import Iterable

import msgspec

from incidentweave.storyline import Storyline
from workspace.models import Collection


def store_storylines(*, collection: Collection, sources: Iterable[Storyline]) -> None:
    for source in sources:
        collection.storylines.create(name=source.name, entries=msgspec.to_builtins(source.entries))


def load_storylines(collection: Collection) -> tuple[Storyline, ...]:
    rows = list(collection.storylines.values("name", "entries"))
    return msgspec.convert(rows, tuple[Storyline, ...])
