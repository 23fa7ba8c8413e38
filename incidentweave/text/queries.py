"""Whatever a person types, as a query of SQLite's FTS5. Nothing is a syntax error."""

import re
from collections.abc import Iterator
from typing import NamedTuple

MAX_LENGTH = 1000
MARK, UNMARK = "\x02", "\x03"  # round the words of a hit; `searchable` keeps them out of texts
WORD_BREAK = "\u200b"

_MAX_DEPTH = 8
_QUOTES = '"\u201c\u201d\u201e\xab\xbb'
_TOKEN = re.compile(rf"-?[{_QUOTES}][^{_QUOTES}]*[{_QUOTES}]?|-?\(|\)|[^\s(){_QUOTES}]+")
_WORD = re.compile(r"[^\W_]")
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")
_CONTROL = re.compile("[\x00\x02\x03\ud800-\udfff]")


class Query(NamedTuple):
    """Two FTS5 expressions. Either may be empty."""

    wanted: str
    unwanted: str


def searchable(text: str) -> str:
    """In scripts with no spaces, each character counts as a word, and a word as a phrase."""
    return _UNSPACED.sub(lambda m: WORD_BREAK + m[0] + WORD_BREAK, _CONTROL.sub(" ", text))


def parse_query(text: str, *, any_word: bool = False) -> Query:
    """Knows "phrases", OR, NOT or a minus, brackets and prefix*. OR binds tighter than AND."""
    return _group(iter(_TOKEN.findall(text)), 0, " OR " if any_word else " AND ")


def _group(tokens: Iterator[str], depth: int, joiner: str) -> Query:
    clauses: list[list[str]] = []
    unwanted: list[str] = []
    operator = ""
    for token in tokens:
        if token == ")" and depth:
            break
        if token in ("AND", "OR", "NOT"):
            operator = token
            continue
        is_negated = operator == "NOT" or token.startswith("-")
        if token in ("(", "-(") and depth < _MAX_DEPTH:
            inner = _group(tokens, depth + 1, joiner)
            term = inner.wanted and (
                f"({inner.wanted} NOT {inner.unwanted})" if inner.unwanted else inner.wanted
            )
            if inner.unwanted and not inner.wanted:
                term, is_negated = inner.unwanted, not is_negated
        else:
            term = _phrase(token)
        if not term:
            continue
        if is_negated:
            unwanted.append(term)
        elif operator == "OR" and clauses:
            clauses[-1].append(term)
        else:
            clauses.append([term])
        operator = ""
    return Query(
        _joined([_joined(each, " OR ") for each in clauses], joiner), _joined(unwanted, " OR ")
    )


def _phrase(token: str) -> str:
    words = searchable(token.removeprefix("-").strip(_QUOTES))
    if not _WORD.search(words):
        return ""
    return f'"{words}"' + ("*" if words.endswith("*") else "")


def _joined(terms: list[str], joiner: str) -> str:
    terms = list(dict.fromkeys(terms))
    return f"({joiner.join(terms)})" if len(terms) > 1 else "".join(terms)
