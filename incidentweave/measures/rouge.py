"""ROUGE (Lin, 2004), as version 1.5.5 of its toolkit computes it for a whole summary."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from itertools import chain, count
from statistics import fmean
from typing import NamedTuple

import numpy as np
import Stemmer

from incidentweave.text.terms import words

Summary = Sequence[Sequence[str]]  # the tokens of each sentence

_ASCII_TOKEN = re.compile("[a-z0-9]+")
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
    # Here, so that whatever only names the measures is spared loading numba.
    from incidentweave.measures.subsequences import RUN_WEIGHT, in_common_subsequences

    numbers: dict[str, int] = defaultdict(count().__next__)
    tokens = np.array([numbers[token] for token in chain.from_iterable(written)], dtype=np.int64)
    starts = np.cumsum([0, *map(len, written)])
    unused = Counter(chain.from_iterable(written))
    hits = 0.0
    for sentence in reference:
        wanted = np.array([numbers[token] for token in sentence], dtype=np.int64)
        is_common = [*in_common_subsequences(wanted, tokens, starts), False]
        run = 0
        for place, token in enumerate(sentence):
            if is_common[place] and unused[token]:
                unused[token] -= 1
                run += 1
                if not is_common[place + 1]:
                    hits, run = hits + run**RUN_WEIGHT, 0
    base = sum(len(sentence) ** RUN_WEIGHT for sentence in reference)
    return Match.of(hits ** (1 / RUN_WEIGHT), len(tokens), base)


def _overlap(written: Counter[Hashable], wanted: Counter[Hashable]) -> Match:
    return Match.of((written & wanted).total(), written.total(), wanted.total())


def _skip_grams(summary: Summary) -> Counter[Hashable]:
    tokens = list(chain.from_iterable(summary))
    pairs = (zip(tokens, tokens[gap:], strict=False) for gap in range(1, _SKIP + 2))
    return Counter(chain(tokens[:-1], *pairs))  # the toolkit leaves out the last unigram
