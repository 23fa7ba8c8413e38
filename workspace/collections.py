"""Collections, between the database and the library's types."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from django.db import connection
from django.db.models import F, QuerySet

from incidentweave import collection as library
from incidentweave.errors import InputError
from incidentweave.progress import Progress
from workspace.access import collections_of
from workspace.bulk import batched_by_rows, insert_values, short_write
from workspace.locks import lock
from workspace.models import Collection, Document, Entry, Job, Member, Passage, Project
from workspace.removal import cancel, removing
from workspace.roles import Right

_DOCUMENT_COLUMNS = [
    "fingerprint", "project_id", "title", "source", "published", "published_at", "published_on",
]  # fmt: skip


def require_free_name(project: Project, name: str) -> None:
    if collections_of(project).filter(name=name).exists():
        raise InputError(
            f"this project already has a collection called {name!r}; "
            "delete that one, or change the name in the file"
        )


def stage_collection(*, job: Job, source: library.Collection, progress: Progress) -> Collection:
    """Store the documents in a hidden collection. `publish_collections` shows it."""
    with short_write():
        collection = job.staged_collections.create(
            project=job.project,
            name=source.name,
            query=source.query,
            document_count=len(source.documents),
            passage_count=sum(len(document.passages) for document in source.documents),
        )
    stored = 0
    for batch in batched_by_rows(source.documents, lambda each: 2 + len(each.passages)):
        progress(stored / collection.document_count, "Saving articles")
        _add_documents(collection, batch)
        stored += len(batch)
    return collection


def publish_collections(job: Job) -> dict[str, Any]:
    """Show the collections that a job staged, and return their ids and names as its result."""
    staged = list(job.staged_collections.order_by("id").values("id", "name"))
    for collection in staged:
        require_free_name(job.project, collection["name"])
    job.staged_collections.update(staged_by=None)
    return {"collections": staged}


def delete_collection(*, member: Member, collection: Collection) -> None:
    member.require(Right.MANAGE)
    with removing(member=member, title=f"Delete {collection}") as removal:
        cancel(collection.jobs.all())
        Collection.objects.filter(pk=collection.pk).update(staged_by=removal)


def load_collection(collection: Collection) -> library.Collection:
    """The documents alone: gold and timelines belong to other apps."""
    passages = Passage.objects.filter(document__entries__collection=collection)
    documents = _as_documents(collection.entries.select_related("document"), passages)
    return library.Collection(name=collection.name, query=collection.query, documents=documents)


def entries_by_date(collection: Collection) -> QuerySet[Entry]:
    by_date = F("document__published_at").asc(nulls_last=True)
    return collection.entries.select_related("document").order_by(by_date, "id")


def load_documents(entries: Sequence[Entry]) -> tuple[library.Document, ...]:
    ids = [entry.document_id for entry in entries]
    return _as_documents(entries, Passage.objects.filter(document_id__in=ids))


def references_by_id(collection: Collection) -> dict[int, str]:
    """In the order of the entries."""
    entries = collection.entries.filter(document__passages__isnull=False)
    return _references(entries.order_by("id", "document__passages__position"))


def find_passage_ids(collection: Collection, references: Sequence[str]) -> dict[str, int]:
    keys = {library.document_id_of(reference) for reference in references}
    indexes = (reference.rpartition("#")[2] for reference in references)
    positions = {int(index) for index in indexes if index.isdecimal() and len(index) < 10}
    rows = collection.entries.filter(key__in=keys, document__passages__position__in=positions)
    ids = {ref: pk for pk, ref in _references(rows.order_by()).items()}
    for reference in references:
        if reference not in ids:
            raise InputError(f"unknown passage reference {reference!r}")
    return {reference: ids[reference] for reference in references}


def _references(entries: QuerySet[Entry]) -> dict[int, str]:
    rows = entries.values_list("document__passages__id", "key", "document__passages__position")
    return {pk: library.passage_reference(key, position) for pk, key, position in rows}


def _as_documents(
    entries: Iterable[Entry], passages: QuerySet[Passage]
) -> tuple[library.Document, ...]:
    texts = defaultdict(list)
    for document_id, text in passages.values_list("document_id", "text"):
        texts[document_id].append(text)
    return tuple(
        library.Document(
            id=entry.key,
            title=entry.document.title,
            published=entry.document.published or None,
            source=entry.document.source,
            passages=tuple(texts[entry.document_id]),
        )
        for entry in entries
    )


def _add_documents(collection: Collection, sources: list[library.Document]) -> None:
    rows = [_document_row(collection.project_id, source) for source in sources]
    by_fingerprint = {row[0]: source for row, source in zip(rows, sources, strict=True)}
    stored = collection.project.documents.filter(fingerprint__in=by_fingerprint)
    with short_write():
        lock(collection.project)  # Another import may bring some of the same.
        known = set(stored.values_list("fingerprint", flat=True))
        insert_values(Document, _DOCUMENT_COLUMNS, [row for row in rows if row[0] not in known])
        ids = dict(stored.values_list("fingerprint", "id"))
        passages = [
            (ids[fingerprint], position, text)
            for fingerprint, source in by_fingerprint.items()
            if fingerprint not in known
            for position, text in enumerate(source.passages)
        ]
        insert_values(Passage, ["document_id", "position", "text"], passages)
        entries = [(collection.pk, ids[key], source.id) for key, source in by_fingerprint.items()]
        insert_values(Entry, ["collection_id", "document_id", "key"], entries)


def _document_row(project_id: int, source: library.Document) -> tuple[Any, ...]:
    return (
        hashlib.sha256(msgspec.json.encode(source)).hexdigest(),
        project_id,
        source.title,
        source.source,
        source.published or "",
        connection.ops.adapt_datetimefield_value(source.published_at),
        connection.ops.adapt_datefield_value(source.published_on),
    )
