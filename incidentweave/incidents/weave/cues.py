"""What the filter looks at. Each cue is a 32-bit hash, so a model holds no text."""

import zlib
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from incidentweave.incidents.weave.articles import Articles
from incidentweave.text.actions import ACTIONS, actions_in
from incidentweave.text.lexicon import ordinary_stems
from incidentweave.text.terms import STOP_WORDS, word_set
from incidentweave.text.weights import to_unit_length

Keys = NDArray[np.uint32]

_HEDGES = word_set("no not t never without nobody if would could can may might will")
_HEDGE_REACH = 5
_NAME, _NUMBER, _EDGE = "<name>", "<number>", "<edge>"


class Cues:
    """Cues of each word, and the bag of stems of each passage.

    Names and numbers are masked, so what is learned travels to other stories. Every passage has
    one slot more than it has words, so that an empty one still gets a score.
    """

    def __init__(self, articles: Articles) -> None:
        tokens = articles.tokens
        self.article_of = articles.article_of
        self.passage_of = np.repeat(np.arange(len(tokens)), tokens.lengths + 1)
        self._passage_count = len(tokens)
        rows = tokens.rows
        slots = np.arange(len(rows)) + rows
        masked = [_masked(stem) for stem in tokens.stems]
        is_plain = np.array([stem[0] != "<" for stem in masked], dtype=bool)[tokens.stem_ids]
        stems = np.full(len(self.passage_of), _hashes([_EDGE])[0])
        stems[slots] = _hashes(masked)[tokens.stem_ids]
        before, after = np.roll(stems, 1), np.roll(stems, -1)
        forms = _hashes(f"={word}" for word in tokens.words)[tokens.word_ids]
        of_actions = list(_action_cues(articles))
        action_slots = np.array([slot for slot, _ in of_actions], dtype=np.intp)
        triggers = np.unique(action_slots)
        self._word_cues = [
            (np.arange(len(stems)), stems),
            (slots, _joined(before, stems, 1)[slots]),
            (slots, _joined(stems, after, 2)[slots]),
            (slots[is_plain], forms[is_plain]),
            (action_slots, _hashes(cue for _, cue in of_actions)),
            (triggers, _joined(before, before, 4)[triggers]),
            (triggers, _joined(after, after, 5)[triggers]),
        ]
        self._bag = rows[is_plain], _joined(stems, stems, 3)[slots[is_plain]]

    def keys(self) -> Keys:
        """Every cue, as often as it occurs."""
        return np.concatenate([keys for _, keys in [*self._word_cues, self._bag]])

    def of_words(self, known: Keys) -> sparse.csr_array:
        """A row for each slot, and a column for each of the sorted `known` cues."""
        slots, keys = map(np.concatenate, zip(*self._word_cues, strict=True))
        return _matrix(slots, keys, known, len(self.passage_of))

    def of_passages(self, known: Keys) -> sparse.csr_array:
        return _matrix(*self._bag, known, self._passage_count)

    def of_articles(self, known: Keys) -> sparse.csr_array:
        rows, keys = self._bag
        count = self.article_of.max(initial=-1) + 1
        return to_unit_length(_matrix(self.article_of[rows], keys, known, count))


def _masked(stem: str) -> str:
    if stem in ordinary_stems() or stem in STOP_WORDS:
        return stem
    if stem[0].isdigit():
        return _NUMBER
    # Other scripts are in no word list, and a team may still train on them.
    return _NAME if stem[0] < "\u0250" else stem


def _action_cues(articles: Articles) -> Iterator[tuple[int, str]]:
    """For a word that names an action: its kind beside each kind in the passage, and hedges."""
    tokens = articles.tokens
    for row, start in enumerate(tokens.starts[:-1].tolist()):
        words = tokens.words_in(row)
        actions = actions_in(words)
        names = dict.fromkeys(ACTIONS[kind].name for _, kind in actions)
        for position, kind in actions:
            action, slot = ACTIONS[kind], start + row + position
            earlier = words[max(0, position - _HEDGE_REACH) : position]
            cues = [f"@{action.name}@{other}" for other in names]
            cues += [f"~{word}" for word in earlier if word in _HEDGES]
            cues += ["@"] * action.violent
            yield from ((slot, cue) for cue in cues)


def _hashes(texts: Iterable[str]) -> Keys:
    return np.array([zlib.crc32(text.encode()) for text in texts], dtype=np.uint32)


def _joined(first: Keys, second: Keys, salt: int) -> Keys:
    mixed = (first + np.uint32(salt)) * np.uint32(0x9E3779B1)
    return (mixed ^ (mixed >> 15)) * np.uint32(0x85EBCA6B) + second


def _matrix(rows: np.ndarray, keys: Keys, known: Keys, row_count: int) -> sparse.csr_array:
    columns = np.searchsorted(known[:-1], keys)
    found = known[columns] == keys
    cells = rows[found].astype(np.int32), columns[found].astype(np.int32)
    matrix = sparse.csr_array((np.ones(found.sum()), cells), shape=(row_count, len(known)))
    matrix.data[:] = 1
    return matrix
