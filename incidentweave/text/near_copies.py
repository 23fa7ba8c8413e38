"""Articles that are nearly the same, such as one wire story in two papers.

MinHash over runs of three words (Broder, 1997), in bands, so the cost is linear in the text.
"""

import string
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np

MIN_LIKENESS = 0.7  # the share of runs that two articles have in common
_BANDS, _ROWS = 16, 4
_FACTORS = np.random.default_rng(0).integers(0, 2**32, (_BANDS * _ROWS, 1), np.uint32) | 1
_BAND_FACTORS = np.random.default_rng(1).integers(0, 2**64, _ROWS, np.uint64) | 1
_MAX_WORDS = 20_000
_BATCH_WORDS = 2000  # enough to spread the cost of a call to NumPy, and few enough for the cache
_NO_PUNCTUATION = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))


def find_near_copies(articles: Iterable[Iterable[str]]) -> dict[int, int]:
    """From the number of each copy to that of an earlier article. An article is its passages."""
    numbers: list[int] = []
    parts = [np.empty((0, _BANDS * _ROWS), np.uint32)]
    for batch in _batches(articles):
        numbers += batch
        parts.append(_sketches(list(batch.values())))
    sketches = np.concatenate(parts)
    originals = np.arange(len(sketches))
    for band in np.hsplit(sketches, _BANDS):
        keys = band @ _BAND_FACTORS
        _, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
        rows = np.flatnonzero(firsts[groups] < originals)
        earlier = firsts[groups[rows]]
        is_alike = (sketches[rows] == sketches[earlier]).mean(axis=1) >= MIN_LIKENESS
        originals[rows[is_alike]] = earlier[is_alike]
    copies = np.flatnonzero(originals != np.arange(len(originals)))
    return {numbers[row]: numbers[originals[row]] for row in copies}


def _batches(articles: Iterable[Iterable[str]]) -> Iterator[dict[int, list[bytes]]]:
    """The words of each article that has a run, by its number."""
    batch, size = {}, 0
    for number, passages in enumerate(articles):
        if len(words := _words(" ".join(passages))) >= 3:
            batch[number] = words
            size += len(words)
        if size >= _BATCH_WORDS:
            yield batch
            batch, size = {}, 0
    if batch:
        yield batch


def _words(text: str) -> list[bytes]:
    words = text.lower().encode().translate(_NO_PUNCTUATION).split()[:_MAX_WORDS]
    has_spaces = len(words) * 20 >= len(text)
    return words if has_spaces else [letter.encode() for letter in text[:_MAX_WORDS]]


def _sketches(articles: list[list[bytes]]) -> np.ndarray:
    codes = np.fromiter(map(zlib.crc32, chain.from_iterable(articles)), np.uint32)
    runs = (codes[:-2] * np.uint32(31) + codes[1:-1]) * np.uint32(65_599) + codes[2:]
    # An article's runs, then the two that reach into the next, and so on.
    ends = np.cumsum([len(words) for words in articles[:-1]], dtype=np.intp)
    bounds = np.append(0, np.column_stack([ends - 2, ends]))
    return np.minimum.reduceat(_FACTORS * runs, bounds, axis=1)[:, ::2].T
