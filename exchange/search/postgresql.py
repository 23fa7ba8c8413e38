"""Full-text search on PostgreSQL: a tsvector column, `words`, in SearchText's table.

The words are found here, and not by PostgreSQL's parser, so that both databases give the same hits.
"""

from collections import defaultdict

from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from exchange.search.words import stems_of
from incidentweave.text.queries import Phrase, Term, phrases_in
from workspace.models import Document

INDEX_COLUMNS = ["words"]
_HOLDING = "FROM exchange_searchtext WHERE words @@ %s::tsquery"
_OPERATORS = {"AND": " & ", "OR": " | ", "NOT": " & !"}
# The limits of a tsvector.
_LAST_PLACE, _MOST_PLACES, _MOST_BYTES = 16_383, 255, 2**20 - 1
_MOST_RANKED = 20  # phrases
# A word counts for more in the title. Long articles are marked down.
_RANK = "ts_rank('{0.6, 0, 0, 1}', words, %s::tsquery, 1)"
_RARITY = (
    f"(SELECT ln(1 + (SELECT count(*) FROM exchange_searchtext) / (count(*) + 0.5)) {_HOLDING})"
)


def index_values(title: str, body: str) -> list[str]:
    places = defaultdict(list)
    heading = stems_of(title)
    for place, each in enumerate(heading, 1):
        places[each].append(f"{min(place, _LAST_PLACE)}A")
    # The gap keeps a phrase from running on from the title.
    for place, each in enumerate(stems_of(body), len(heading) + 2):
        places[each].append(str(place if place < _LAST_PLACE else _LAST_PLACE))
    entries = [f"'{each}':{','.join(own[:_MOST_PLACES])}" for each, own in places.items()]
    vector = " ".join(entries).encode()
    return [(vector[:_MOST_BYTES].rpartition(b" ")[0] if vector[_MOST_BYTES:] else vector).decode()]


def matching(term: Term) -> RawSQL:
    """The ids of the documents that match."""
    return RawSQL(f"SELECT document_id {_HOLDING}", [_expression(term)])


def best_first(documents: QuerySet[Document], term: Term) -> list[int]:
    """The ids of those that match. As in BM25, a rare phrase counts for more than a common one."""
    sql, parameters = documents.values("pk").query.sql_with_params()
    phrases = [_expression(each) for each in phrases_in(term)[:_MOST_RANKED]]
    if phrases[1:]:
        merit = " + ".join([f"{_RANK} * {_RARITY}"] * len(phrases))
        phrases = [each for phrase in phrases for each in (phrase, phrase)]
    else:
        merit = _RANK
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT document_id {_HOLDING} AND document_id IN ({sql}) "
            f"ORDER BY {merit} DESC, document_id",
            [_expression(term), *parameters, *phrases],
        )
        return [pk for (pk,) in cursor.fetchall()]


def _expression(term: Term) -> str:
    if isinstance(term, Phrase):
        words = " <-> ".join(f"'{each}'" for each in stems_of(term.text))
        return f"({words}{':*' * term.is_prefix})"
    return f"({_OPERATORS[term.operator].join(map(_expression, term.terms))})"
