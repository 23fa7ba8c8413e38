"""ROUGE (Lin, 2004), as version 1.5.5 of its toolkit computes it for a whole summary."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from itertools import chain, count
from statistics import fmean
from typing import NamedTuple

import numpy as np
import Stemmer
from numba import njit

from incidentweave.text.terms import words

Summary = Sequence[Sequence[str]]  # the tokens of each sentence

_ASCII_TOKEN = re.compile("[a-z0-9]+")
_RUN_WEIGHT = 1.2
_SKIP = 4


class Match(NamedTuple):
    precision: float
    recall: float

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0

    @classmethod
    def of(cls, hits: float, written: float, wanted: float) -> "Match":
        return cls(hits / written if written else 0.0, hits / wanted if wanted else 0.0)

    @classmethod
    def mean(cls, matches: Iterable["Match"]) -> "Match":
        return cls(*map(fmean, zip(*matches, strict=True)))


def scored_tokens(text: str, stop_words: Collection[str]) -> list[str]:
    """Lower-case letters and digits, less stop words, and Porter-stemmed if over three letters."""
    found = _ASCII_TOKEN.findall(text.lower())
    if sum(map(len, found)) < sum(map(str.isalnum, text)) / 2:  # another script than Latin
        found = words(text)
    stemmer = Stemmer.Stemmer("porter", 0)
    return [stemmer.stemWord(w) if len(w) > 3 else w for w in found if w not in stop_words]


def n_grams(summary: Summary, n: int) -> Counter[Hashable]:
    """They run across the ends of sentences."""
    tokens = list(chain.from_iterable(summary))
    return Counter(zip(*(tokens[start:] for start in range(n)), strict=False))


def rouge_n(written: Summary, reference: Summary, n: int) -> Match:
    return _overlap(n_grams(written, n), n_grams(reference, n))


def rouge_su4(written: Summary, reference: Summary) -> Match:
    return _overlap(_skip_grams(written), _skip_grams(reference))


def rouge_w(written: Summary, reference: Summary) -> Match:
    """Weighted longest common subsequences. Like the toolkit, it weights recall's base twice."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    tokens = np.array([numbers[token] for token in chain.from_iterable(written)], dtype=np.int64)
    starts = np.cumsum([0, *map(len, written)])
    unused = Counter(chain.from_iterable(written))
    hits = 0.0
    for sentence in reference:
        wanted = np.array([numbers[token] for token in sentence], dtype=np.int64)
        is_common = [*_in_common_subsequences(wanted, tokens, starts), False]
        run = 0
        for place, token in enumerate(sentence):
            if is_common[place] and unused[token]:
                unused[token] -= 1
                run += 1
                if not is_common[place + 1]:
                    hits, run = hits + run**_RUN_WEIGHT, 0
    base = sum(len(sentence) ** _RUN_WEIGHT for sentence in reference)
    return Match.of(hits ** (1 / _RUN_WEIGHT), len(tokens), base)


def _overlap(written: Counter[Hashable], wanted: Counter[Hashable]) -> Match:
    return Match.of((written & wanted).total(), written.total(), wanted.total())


def _skip_grams(summary: Summary) -> Counter[Hashable]:
    tokens = list(chain.from_iterable(summary))
    pairs = (zip(tokens, tokens[gap:], strict=False) for gap in range(1, _SKIP + 2))
    return Counter(chain(tokens[:-1], *pairs))  # the toolkit leaves out the last unigram


@njit(cache=True, nogil=True)
def _in_common_subsequences(
    wanted: np.ndarray, tokens: np.ndarray, starts: np.ndarray
) -> np.ndarray:
    """Which of `wanted` lie on its best subsequence with any one sentence of `tokens`."""
    is_common = np.zeros(len(wanted), np.bool_)
    weights = np.arange(len(wanted) + 2) ** _RUN_WEIGHT
    for number in range(len(starts) - 1):
        own = tokens[starts[number] : starts[number + 1]]
        best = np.zeros((len(wanted) + 1, len(own) + 1))
        runs = np.zeros(best.shape, np.int64)
        for i in range(len(wanted)):
            for j in range(len(own)):
                if wanted[i] == own[j]:
                    run = runs[i, j]
                    best[i + 1, j + 1] = best[i, j] + weights[run + 1] - weights[run]
                    runs[i + 1, j + 1] = run + 1
                else:
                    best[i + 1, j + 1] = max(best[i, j + 1], best[i + 1, j])
        i, j = len(wanted), len(own)
        while i and j:
            if runs[i, j]:
                i, j = i - 1, j - 1
                is_common[i] = True
            elif best[i - 1, j] >= best[i, j - 1]:
                i -= 1
            else:
                j -= 1
    return is_common
