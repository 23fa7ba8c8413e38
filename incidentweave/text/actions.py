"""What happened: the kinds of action that a passage names, from the lexicon in actions.toml."""

import tomllib
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from msgspec import Struct, convert

from incidentweave.text.lexicon import DATA
from incidentweave.text.terms import stemmer


class Action(Struct, frozen=True):
    name: str
    stage: float  # its usual place in a story: an attack comes before an arrest
    words: str
    violent: bool = False


class _Lexicon(Struct):
    action: list[Action]
    not_actions: str


_LEXICON = convert(tomllib.loads((DATA / "actions.toml").read_text("utf-8")), _Lexicon)
ACTIONS = _LEXICON.action
KIND = {action.name: kind for kind, action in enumerate(ACTIONS)}
VIOLENT = {action.name for action in ACTIONS if action.violent}
STAGES = np.array([action.stage for action in ACTIONS])
_PHRASES: list[tuple[list[str], int | None]] = [
    (phrase.split(), kind)
    for kind, phrases in [*enumerate(each.words for each in ACTIONS), (None, _LEXICON.not_actions)]
    for phrase in phrases.split(",")
]
_INFLECTED = {
    word for phrase, _ in _PHRASES for word in phrase if word.endswith(("ed", "ing", "s"))
}


def actions_in(words: Sequence[str]) -> list[tuple[int, int]]:
    """The position and kind (an index into ACTIONS) of each action. Longer phrases win."""
    by_phrase = _kinds_by_phrase()
    keys = [*map(_key, words), " "]
    found = []
    taken = -1
    for position, key in enumerate(keys):
        if key in by_phrase and position != taken:
            kinds = by_phrase[key]
            if keys[position + 1] in kinds:
                kind, taken = kinds[keys[position + 1]], position + 1
            else:
                kind = kinds.get("")
            if kind is not None:
                found.append((position, kind))
    return found


@lru_cache(200_000)
def _key(word: str) -> str:
    return f"={word}" if word in _INFLECTED else stemmer().stemWord(word)


@cache
def _kinds_by_phrase() -> dict[str, dict[str, int | None]]:
    """For each first word, the kind that it starts with each second word, or alone with ""."""
    kinds: dict[str, dict[str, int | None]] = {}
    for phrase, kind in _PHRASES:
        first, *second = map(_key, phrase)
        kinds.setdefault(first, {})["".join(second)] = kind
    return kinds
