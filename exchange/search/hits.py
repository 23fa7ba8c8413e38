"""Find a project's articles, best first."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db.models import Count, Exists, F, OuterRef, QuerySet

from exchange.search import engine
from exchange.search.snippets import READ_LENGTH, Snippet, snippet_of
from incidentweave.text.near_copies import find_near_copies
from incidentweave.text.queries import Query, parse_query, phrases_in
from workspace.models import Document, Entry, Project

ORDERS = {"relevance": "Best match", "newest": "Newest first", "oldest": "Oldest first"}


@dataclass(frozen=True)
class Search:
    q: str = ""
    any_word: bool = False
    since: date | None = None
    until: date | None = None
    source: str = ""
    collection: int | None = None
    order: str = "relevance"

    @property
    def query(self) -> Query:
        return parse_query(self.q, any_word=self.any_word)


@dataclass(frozen=True)
class Hit:
    document: Document
    collection_id: int  # one that holds it
    snippet: Snippet
    near_duplicate_of: Document | None  # a hit above it on the same page


def find(project: Project, search: Search) -> list[int]:
    """The ids of all the hits, in order."""
    wanted, unwanted = search.query
    documents = _filtered(project, search)
    if search.q.strip() and not wanted and not unwanted:
        return []
    if unwanted:
        documents = documents.exclude(pk__in=engine.matching(unwanted))
    if wanted and search.order == "relevance":
        return engine.best_first(documents, wanted)
    if wanted:
        documents = documents.filter(pk__in=engine.matching(wanted))
    by_date = F("published_at").asc if search.order == "oldest" else F("published_at").desc
    return list(documents.order_by(by_date(nulls_last=True), "id").values_list("id", flat=True))


def describe(ids: Sequence[int], search: Search) -> list[Hit]:
    """One page of hits."""
    by_id = Document.objects.select_related("search_text").in_bulk(ids)
    entries = Entry.objects.filter(document_id__in=ids, collection__staged_by=None)
    homes = dict(entries.order_by("-id").values_list("document_id", "collection_id"))
    documents = [by_id[pk] for pk in ids if pk in by_id and pk in homes]
    bodies = [each.search_text.body for each in documents]
    phrases = phrases_in(search.query.wanted)
    copies = find_near_copies([body[:READ_LENGTH]] for body in bodies)
    return [
        Hit(
            document=each,
            collection_id=homes[each.pk],
            snippet=snippet_of(bodies[number], phrases),
            near_duplicate_of=documents[copies[number]] if number in copies else None,
        )
        for number, each in enumerate(documents)
    ]


def published_documents(project: Project) -> QuerySet[Document]:
    """Those that an import is still writing are left out."""
    entries = Entry.objects.filter(document=OuterRef("pk"), collection__staged_by=None)
    return project.documents.filter(Exists(entries))


def common_sources(project: Project) -> list[str]:
    named = published_documents(project).exclude(source="").exclude(source__startswith="http")
    counts = named.values("source").annotate(articles=Count("id")).order_by("-articles", "source")
    return [row["source"] for row in counts[:50]]


def _filtered(project: Project, search: Search) -> QuerySet[Document]:
    documents = published_documents(project)
    if search.since:
        documents = documents.filter(published_on__gte=search.since)
    if search.until:
        documents = documents.filter(published_on__lte=search.until)
    if search.source:
        documents = documents.filter(source__icontains=search.source)
    if search.collection:
        documents = documents.filter(entries__collection=search.collection)
    return documents
