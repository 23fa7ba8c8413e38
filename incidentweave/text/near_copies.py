"""Articles that are nearly the same, such as one wire story in two papers.

MinHash over runs of three words (Broder, 1997), in bands, so the cost is linear in the text.
"""

import string
import zlib
from collections.abc import Iterable

import numpy as np

MIN_LIKENESS = 0.7  # the share of runs that two articles have in common
_BANDS, _ROWS = 16, 4
_FACTORS = np.random.default_rng(0).integers(0, 2**32, (_BANDS * _ROWS, 1), np.uint32) | 1
_BAND_FACTORS = np.random.default_rng(1).integers(0, 2**64, _ROWS, np.uint64) | 1
_MAX_WORDS = 20_000
_NO_PUNCTUATION = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))


def find_near_copies(articles: Iterable[Iterable[str]]) -> dict[int, int]:
    """From the number of each copy to that of an earlier article. An article is its passages."""
    numbers, packed = [], bytearray()
    for number, passages in enumerate(articles):
        if (sketch := _sketch(" ".join(passages))) is not None:
            numbers.append(number)
            packed += sketch.tobytes()
    sketches = np.frombuffer(packed, np.uint32).reshape(-1, _BANDS * _ROWS)
    originals = np.arange(len(sketches))
    for band in np.hsplit(sketches, _BANDS):
        keys = band @ _BAND_FACTORS
        _, firsts, groups = np.unique(keys, return_index=True, return_inverse=True)
        rows = np.flatnonzero(firsts[groups] < originals)
        earlier = firsts[groups[rows]]
        is_alike = (sketches[rows] == sketches[earlier]).mean(axis=1) >= MIN_LIKENESS
        originals[rows[is_alike]] = earlier[is_alike]
    return {numbers[row]: numbers[first] for row, first in enumerate(originals) if first != row}


def _sketch(text: str) -> np.ndarray | None:
    words = text.lower().encode().translate(_NO_PUNCTUATION).split()[:_MAX_WORDS]
    if len(words) * 20 < len(text):  # a script with no spaces
        words = [letter.encode() for letter in text[:_MAX_WORDS]]
    if len(words) < 3:
        return None
    codes = np.fromiter(map(zlib.crc32, words), np.uint32, len(words))
    runs = (codes[:-2] * np.uint32(31) + codes[1:-1]) * np.uint32(65_599) + codes[2:]
    return (_FACTORS * runs).min(axis=1)
