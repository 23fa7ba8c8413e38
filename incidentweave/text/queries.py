"""Whatever a person types in a search box, as a tree of terms. Nothing is a syntax error."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

MAX_LENGTH = 1000
WORD_BREAK = "\u200b"

_MAX_DEPTH = 8
_QUOTES = '"\u201c\u201d\u201e\xab\xbb'
_TOKEN = re.compile(rf"-?[{_QUOTES}][^{_QUOTES}]*[{_QUOTES}]?|-?\(|\)|[^\s(){_QUOTES}]+")
_WORD = re.compile(r"[^\W_]")
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")
_CONTROL = re.compile("[\x00\x02\x03\ud800-\udfff]")

Operator = Literal["AND", "OR", "NOT"]


class Phrase(NamedTuple):
    """One word or more. Its text holds no double quote."""

    text: str

    @property
    def is_prefix(self) -> bool:
        return self.text.endswith("*")


class Group(NamedTuple):
    """With NOT, it is the first term without the second."""

    operator: Operator
    terms: tuple["Phrase | Group", ...]


Term = Phrase | Group


class Query(NamedTuple):
    wanted: Term | None
    unwanted: Term | None


def searchable(text: str) -> str:
    """In scripts with no spaces, each character counts as a word, and a word as a phrase."""
    return _UNSPACED.sub(lambda m: WORD_BREAK + m[0] + WORD_BREAK, _CONTROL.sub(" ", text))


def parse_query(text: str, *, any_word: bool = False) -> Query:
    """Knows "phrases", OR, NOT or a minus, brackets and prefix*. OR binds tighter than AND."""
    return _group(iter(_TOKEN.findall(text)), 0, "OR" if any_word else "AND")


def phrases_in(term: Term | None) -> list[Phrase]:
    """Those that a hit may hold."""
    if not isinstance(term, Group):
        return [term] if term else []
    terms = term.terms[:1] if term.operator == "NOT" else term.terms
    return list(dict.fromkeys(phrase for each in terms for phrase in phrases_in(each)))


def _group(tokens: Iterator[str], depth: int, joiner: Operator) -> Query:
    clauses: list[list[Term | None]] = []
    unwanted: list[Term | None] = []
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
            term = inner.wanted
            if inner.unwanted and term:
                term = Group("NOT", (term, inner.unwanted))
            elif inner.unwanted:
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
        _joined([_joined(each, "OR") for each in clauses], joiner), _joined(unwanted, "OR")
    )


def _phrase(token: str) -> Phrase | None:
    words = searchable(token.removeprefix("-").strip(_QUOTES))
    return Phrase(words) if _WORD.search(words) else None


def _joined(terms: list[Term | None], operator: Operator) -> Term | None:
    distinct = tuple(dict.fromkeys(filter(None, terms)))
    return Group(operator, distinct) if distinct[1:] else next(iter(distinct), None)
