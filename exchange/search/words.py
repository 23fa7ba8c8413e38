"""Words as SQLite's index sees them, for PostgreSQL's index and for snippets."""

import re
import unicodedata
from functools import lru_cache

import Stemmer

WORD = re.compile(r"[^\W_]+(?:[\u0300-\u036f]+[^\W_]*)*")
_ACCENT = re.compile("(?<=[a-z])[\u0300-\u036f]+")
_LONGEST = 100
_SHORTEST_STEMMED = 3


def stems_of(text: str) -> list[str]:
    return list(map(stem, WORD.findall(text)))


@lru_cache(100_000)
def stem(word: str) -> str:
    plain = _ACCENT.sub("", unicodedata.normalize("NFD", word[:_LONGEST].lower()))
    # A stemmer must not be shared among threads, and is quick to make.
    return (
        Stemmer.Stemmer("porter", 0).stemWord(plain) if len(plain) >= _SHORTEST_STEMMED else plain
    )
