"""Full-text search on SQLite: an FTS5 table, which triggers keep in step with SearchText."""

from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from incidentweave.text.queries import Phrase, Term
from workspace.models import Document

INDEX_COLUMNS: list[str] = []
_MATCHING = "SELECT rowid FROM exchange_search WHERE exchange_search MATCH %s"
_TITLE_WEIGHT = 3


def index_values(title: str, body: str) -> list[str]:
    return []


def matching(term: Term) -> RawSQL:
    """The ids of the documents that match."""
    return RawSQL(_MATCHING, [_expression(term)])


def best_first(documents: QuerySet[Document], term: Term) -> list[int]:
    """The ids of those that match, by BM25."""
    chosen = documents.filter(pk=RawSQL("exchange_search.rowid", []))
    sql, parameters = chosen.query.exists().sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(
            f"{_MATCHING} AND EXISTS({sql}) "
            f"ORDER BY bm25(exchange_search, {_TITLE_WEIGHT}, 1), rowid",
            [_expression(term), *parameters],
        )
        return [pk for (pk,) in cursor.fetchall()]


def _expression(term: Term) -> str:
    if isinstance(term, Phrase):
        return f'"{term.text}"' + "*" * term.is_prefix
    return f"({f' {term.operator} '.join(map(_expression, term.terms))})"
