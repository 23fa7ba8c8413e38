"""Full-text search on PostgreSQL, by two more columns in SearchText's table.

`words` is an indexed tsvector. It keeps only some places of a long article, so a phrase is checked
in `stems`, which is the whole text, stemmed. Both are made here, and not by PostgreSQL's parser, so
that both databases give the same hits.
"""

from collections import defaultdict

from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from exchange.search.words import stems_of
from incidentweave.text.queries import Phrase, Term, phrases_in
from workspace.models import Document

INDEX_COLUMNS = ["words", "stems"]
_TABLE, _HOLDS = "exchange_searchtext", "words @@ %s::tsquery"
_OPERATORS = {"AND": " AND ", "OR": " OR ", "NOT": " AND NOT "}
# The limits of a tsvector.
_LAST_PLACE, _MOST_PLACES, _MOST_BYTES = 16_383, 255, 2**20 - 1
_MOST_RANKED = 20  # phrases
# A word counts for more in the title. Long articles are marked down.
_RANK = "ts_rank('{0.6, 0, 0, 1}', words, %s::tsquery, 1)"
_RARITY = (
    f"(SELECT ln(1 + (SELECT count(*) FROM {_TABLE}) / (count(*) + 0.5)) "
    f"FROM {_TABLE} WHERE {_HOLDS})"
)


def index_values(title: str, body: str) -> list[str]:
    heading, text = stems_of(title), stems_of(body)
    places = defaultdict(list)
    for place, each in enumerate(heading, 1):
        places[each].append(f"{min(place, _LAST_PLACE)}A")
    for place, each in enumerate(text, len(heading) + 1):
        places[each].append(str(place if place < _LAST_PLACE else _LAST_PLACE))
    entries = [f"'{each}':{','.join(own[:_MOST_PLACES])}" for each, own in places.items()]
    if len(vector := " ".join(entries).encode()) > _MOST_BYTES:
        vector = vector[:_MOST_BYTES].rpartition(b" ")[0]
    # The bar keeps a phrase from running on from the title.
    return [vector.decode(), f" {' '.join([*heading, '|', *text])} "]


def matching(term: Term) -> RawSQL:
    """The ids of the documents that match."""
    condition, parameters = _condition(term)
    return RawSQL(f"SELECT document_id FROM {_TABLE} WHERE {condition}", parameters)


def best_first(documents: QuerySet[Document], term: Term) -> list[int]:
    """The ids of those that match. As in BM25, a rare phrase counts for more than a common one."""
    condition, parameters = _condition(term)
    chosen, filters = documents.values("pk").query.sql_with_params()
    phrases = [_all_words(each) for each in phrases_in(term)[:_MOST_RANKED]]
    if phrases[1:]:
        merit = " + ".join([f"{_RANK} * {_RARITY}"] * len(phrases))
        phrases = [each for phrase in phrases for each in (phrase, phrase)]
    else:
        merit = _RANK
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT document_id FROM {_TABLE} WHERE {condition} AND document_id IN ({chosen}) "
            f"ORDER BY {merit} DESC, document_id",
            [*parameters, *filters, *phrases],
        )
        return [pk for (pk,) in cursor.fetchall()]


def _condition(term: Term) -> tuple[str, list[str]]:
    if not isinstance(term, Phrase):
        parts = [_condition(each) for each in term.terms]
        joined = _OPERATORS[term.operator].join(sql for sql, _ in parts)
        return f"({joined})", [each for _, own in parts for each in own]
    if len(stems := stems_of(term.text)) == 1:
        return _HOLDS, [_all_words(term)]
    in_order = f" {' '.join(stems)}{'' if term.is_prefix else ' '}"
    return f"({_HOLDS} AND strpos(stems, %s) > 0)", [_all_words(term), in_order]


def _all_words(phrase: Phrase) -> str:
    return " & ".join(f"'{each}'" for each in stems_of(phrase.text)) + ":*" * phrase.is_prefix
