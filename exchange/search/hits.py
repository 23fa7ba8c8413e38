"""Find a project's articles, best first."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db import connection
from django.db.models import Count, Exists, F, OuterRef, QuerySet
from django.db.models.expressions import RawSQL

from incidentweave.text.near_copies import find_near_copies
from incidentweave.text.queries import MARK, UNMARK, WORD_BREAK, Query, parse_query
from workspace.models import Document, Entry, Project

ORDERS = {"relevance": "Best match", "newest": "Newest first", "oldest": "Oldest first"}
_MATCHING = "SELECT rowid FROM exchange_search WHERE exchange_search MATCH %s"
_TITLE_WEIGHT = 3
_SNIPPET_WORDS = 40
_SNIPPET_LENGTH = 260
_LONGEST_MARKED = 30_000  # The cost of a snippet grows with the square of an article's hits.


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
    snippet: list[tuple[str, bool]]  # stretches of text, and whether each is a match
    near_duplicate_of: Document | None  # a hit above it on the same page


def find(project: Project, search: Search) -> list[int]:
    """The ids of all the hits, in order. Ranking is BM25."""
    wanted, unwanted = search.query
    documents = _filtered(project, search)
    if search.q.strip() and not wanted and not unwanted:
        return []
    if unwanted:
        documents = documents.exclude(pk__in=RawSQL(_MATCHING, [unwanted]))
    if wanted and search.order == "relevance":
        sql, parameters = (
            documents.filter(pk=RawSQL("exchange_search.rowid", []))
            .query.exists()
            .sql_with_params()
        )
        with connection.cursor() as cursor:
            cursor.execute(
                f"{_MATCHING} AND EXISTS({sql}) "
                f"ORDER BY bm25(exchange_search, {_TITLE_WEIGHT}, 1), rowid",
                [wanted, *parameters],
            )
            return [pk for (pk,) in cursor.fetchall()]
    if wanted:
        documents = documents.filter(pk__in=RawSQL(_MATCHING, [wanted]))
    by_date = F("published_at").asc if search.order == "oldest" else F("published_at").desc
    return list(documents.order_by(by_date(nulls_last=True), "id").values_list("id", flat=True))


def describe(ids: Sequence[int], search: Search) -> list[Hit]:
    """One page of hits."""
    by_id = Document.objects.select_related("search_text").in_bulk(ids)
    entries = Entry.objects.filter(document_id__in=ids, collection__staged_by=None)
    homes = dict(entries.order_by("-id").values_list("document_id", "collection_id"))
    documents = [by_id[pk] for pk in ids if pk in by_id and pk in homes]
    bodies = [each.search_text.body for each in documents]
    short = [d.pk for d, body in zip(documents, bodies, strict=True) if len(body) < _LONGEST_MARKED]
    snippets = _snippets(short, search.query.wanted)
    copies = find_near_copies([body[:_LONGEST_MARKED]] for body in bodies)
    return [
        Hit(
            document=each,
            collection_id=homes[each.pk],
            snippet=_stretches(snippets.get(each.pk) or _opening(bodies[number])),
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


def _snippets(ids: list[int], wanted: str) -> dict[int, str]:
    if not wanted or not ids:
        return {}
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT rowid, snippet(exchange_search, 1, %s, %s, '…', {_SNIPPET_WORDS}) "
            "FROM exchange_search WHERE exchange_search MATCH %s "
            # The plus makes this one pass through the index, and not one for each article.
            f"AND +rowid IN ({', '.join(['%s'] * len(ids))})",
            [MARK, UNMARK, wanted, *ids],
        )
        return dict(cursor.fetchall())


def _opening(body: str) -> str:
    return body if len(body) <= _SNIPPET_LENGTH else body[:_SNIPPET_LENGTH].rsplit(" ", 1)[0] + "…"


def _stretches(marked: str) -> list[tuple[str, bool]]:
    pieces = marked.replace(WORD_BREAK, "").replace("\n", " ").replace(UNMARK, MARK).split(MARK)
    return [(text, number % 2 == 1) for number, text in enumerate(pieces) if text]
