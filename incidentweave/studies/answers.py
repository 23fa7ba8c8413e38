"""Short answers, compared whatever their case, spacing, punctuation or way of writing numbers."""

import re
from functools import lru_cache

from incidentweave.text.terms import plain_words

_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_INSIDE_A_NUMBER = re.compile(r"(?<=\d)[.,:/-](?=\d)")
# Each survives as part of a word, so that 1.5 is neither 15 nor 1-5.
_SIGNS = {".": "point", ",": "point", "-": "dash", ":": "colon", "/": "slash"}
_ARTICLES = ("a", "an", "the")


@lru_cache(20_000)  # A study's pages ask about the same texts for every question and condition.
def answer_words(text: str) -> tuple[str, ...]:
    from number_parser import parse

    text = _INSIDE_A_NUMBER.sub(lambda sign: _SIGNS[sign[0]], _THOUSANDS.sub("", text))
    return tuple(parse(" ".join(plain_words(text)), language="en").split())


def answer_key(text: str) -> str:
    """Two answers are the same if their keys are. An empty key is no answer."""
    words = answer_words(text)
    words = words[1:] if len(words) > 1 and words[0] in _ARTICLES else words
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words)) or text.strip()


def holds_answer(text: str, answer: str) -> bool:
    wanted = " ".join(answer_words(answer))
    return bool(wanted) and f" {wanted} " in f" {' '.join(answer_words(text))} "
