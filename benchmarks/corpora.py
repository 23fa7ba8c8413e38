from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from incidentweave.collection import Collection, Document
from incidentweave.errors import InputError
from incidentweave.formats.collection_json import read_collection


def collections_in(data: Path, pattern: str) -> Iterator[Collection]:
    if not (paths := sorted(data.glob(pattern))):
        raise InputError(f"{data} has no files that match {pattern}")
    return map(read_collection, paths)


def real_news(data: Path, passages: int) -> Collection:
    """Articles from Timeline17, in file order. The last is cut to give this many passages."""
    documents: dict[str, Document] = {}
    total = 0
    for collection in collections_in(data, "storyline/t17/*.json*"):
        for document in collection.documents:
            if document.id not in documents:
                kept = document.passages[: passages - total]
                documents[document.id] = replace(document, passages=kept)
                total += len(kept)
            if total == passages:
                return Collection(name=f"news-{passages}", documents=tuple(documents.values()))
    raise InputError(f"{data} has only {total:,} passages, and {passages:,} are needed")
