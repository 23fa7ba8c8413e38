"""Make a collection from articles that a project has: the paper's section 4.1."""

from collections.abc import Sequence

from django.db import transaction

from exchange.search.hits import Search, find, published_documents
from incidentweave.errors import InputError
from incidentweave.identifiers import MAX_IDENTIFIER_LENGTH
from workspace.access import collections_of
from workspace.bulk import batched, insert_values
from workspace.locks import lock
from workspace.models import Collection, Entry, Member, Passage
from workspace.roles import Right

_IDS_AT_ONCE = 5000


def collect_hits(*, member: Member, name: str, search: Search, top: int | None) -> Collection:
    """The first `top` hits, or all of them."""
    member.require(Right.MANAGE)
    return _collect(member, name, search.q, find(member.project, search)[:top])


def collect_picked(*, member: Member, name: str, query: str, ids: Sequence[int]) -> Collection:
    member.require(Right.MANAGE)
    own = set(published_documents(member.project).values_list("id", flat=True))
    if unknown := [pk for pk in ids if pk not in own]:
        raise InputError(f"this project has no article {unknown[0]}")
    return _collect(member, name, query, list(dict.fromkeys(ids)))


def _collect(member: Member, name: str, query: str, ids: list[int]) -> Collection:
    if not ids:
        raise InputError("a collection needs at least one article")
    name = name or " ".join(query.split())[:MAX_IDENTIFIER_LENGTH]
    if not name:
        raise InputError("give the collection a name")
    keys, passage_count = {}, 0
    for some in batched(ids, _IDS_AT_ONCE):
        entries = Entry.objects.filter(document_id__in=some).order_by("-id")
        keys.update(dict(entries.values_list("document_id", "key")))
        passage_count += Passage.objects.filter(document_id__in=some).count()
    # An article keeps the id that it came with, unless one from another file has that too.
    owners: dict[str, int] = {}
    rows = [
        (pk, key if owners.setdefault(key, pk) == pk else f"{key[:470]}~~{pk}")
        for pk in ids
        if (key := keys.get(pk))
    ]
    with transaction.atomic():
        lock(member.project)
        if collections_of(member.project).filter(name=name).exists():
            raise InputError(f"there is already a collection called {name!r}; choose another name")
        collection = member.project.collections.create(
            name=name, query=query, document_count=len(rows), passage_count=passage_count
        )
        columns = ["collection_id", "document_id", "key"]
        insert_values(Entry, columns, [(collection.pk, *row) for row in rows])
    return collection
