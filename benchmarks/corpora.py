import csv
import io
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from incidentweave.collection import Collection, Document
from incidentweave.errors import InputError
from incidentweave.formats.collection_json import read_collection


def files_in(data: Path, pattern: str) -> list[Path]:
    if not (paths := sorted(data.glob(pattern))):
        raise InputError(f"{data} has no files that match {pattern}")
    return paths


def collections_in(data: Path, pattern: str) -> Iterator[Collection]:
    return map(read_collection, files_in(data, pattern))


def real_news(data: Path, passages: int, corpus: str = "t17") -> Collection:
    """A storyline corpus's articles, in file order. The last is cut to give this many passages."""
    documents: dict[str, Document] = {}
    total = 0
    for collection in collections_in(data, f"storyline/{corpus}/*.json*"):
        for document in collection.documents:
            if document.id not in documents:
                kept = document.passages[: passages - total]
                documents[document.id] = replace(document, passages=kept)
                total += len(kept)
            if total == passages:
                return Collection(name=f"news-{passages}", documents=tuple(documents.values()))
    raise InputError(f"{data} has only {total:,} passages, and {passages:,} are needed")


def one_passage_each(documents: Iterable[Document]) -> list[Document]:
    return [
        replace(each, id=f"{each.id}-{number}", passages=(text,))
        for each in documents
        for number, text in enumerate(each.passages)
    ]


def as_csv(documents: Iterable[Document], copy: str) -> bytes:
    """`copy` is their source, and the prefix of their ids."""
    content = io.StringIO()
    writer = csv.writer(content)
    writer.writerow(["id", "title", "date", "source", "text"])
    for each in (replace(document, id=f"{copy}-{document.id}") for document in documents):
        writer.writerow([each.id, each.title, each.published, copy, "\n\n".join(each.passages)])
    return content.getvalue().encode()
