"""Storylines, between the database and the library's types."""

from collections.abc import Iterable
from typing import Any

import msgspec
from django.db.models import QuerySet

from incidentweave import storyline as library
from threading_app.models import Storyline, StorylineKind
from workspace.models import Collection


def store_storylines(*, collection: Collection, sources: Iterable[library.Storyline]) -> None:
    for source in sources:
        entries = msgspec.to_builtins(source.entries)
        collection.storylines.create(name=source.name, entries=entries, **sizes_of(source))


def sizes_of(storyline: library.Storyline) -> dict[str, Any]:
    return {
        "date_count": len(storyline.by_date()),
        "sentence_count": len(storyline.sentences()),
        "word_count": storyline.word_count(),
    }


def references_of(collection: Collection) -> QuerySet[Storyline]:
    return collection.storylines.filter(is_finished=True).exclude(kind=StorylineKind.RUN)


def load_references(collection: Collection) -> tuple[library.Storyline, ...]:
    rows = list(references_of(collection).values("name", "entries"))
    return msgspec.convert(rows, tuple[library.Storyline, ...])


def load_longest(storyline: Storyline) -> library.Written:
    about = {"name": storyline.name, "collection": storyline.collection.name}
    return msgspec.convert(
        storyline.details | about | {"entries": storyline.entries}, library.Written
    )


def load_storyline(storyline: Storyline, sentences: int | None = None) -> library.Written:
    """At the length that was asked for, or for a run at any other."""
    return load_longest(storyline).shortened(sentences or storyline.sentence_count)
