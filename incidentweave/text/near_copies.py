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
_MAX_WORDS = 20_000
_NO_PUNCTUATION = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))


def find_near_copies(articles: Iterable[Iterable[str]]) -> dict[int, int]:
    """From the number of each copy to that of an earlier article. An article is its passages."""
    copies = {}
    sketches: dict[int, np.ndarray] = {}
    first_with: list[dict[bytes, int]] = [{} for _ in range(_BANDS)]
    width = _ROWS * _FACTORS.itemsize
    for number, passages in enumerate(articles):
        if (sketch := _sketch(" ".join(passages))) is None:
            continue
        packed = sketch.tobytes()
        candidates = {
            band.setdefault(packed[n * width : (n + 1) * width], number)
            for n, band in enumerate(first_with)
        }
        for earlier in sorted(candidates - {number}):
            if np.count_nonzero(sketches[earlier] == sketch) >= MIN_LIKENESS * len(sketch):
                copies[number] = earlier
                break
        sketches[number] = sketch
    return copies


def _sketch(text: str) -> np.ndarray | None:
    words = text.lower().encode().translate(_NO_PUNCTUATION).split()[:_MAX_WORDS]
    if len(words) * 20 < len(text):  # a script with no spaces
        words = [letter.encode() for letter in text[:_MAX_WORDS]]
    if len(words) < 3:
        return None
    codes = np.fromiter(map(zlib.crc32, words), np.uint32, len(words))
    runs = (codes[:-2] * np.uint32(31) + codes[1:-1]) * np.uint32(65_599) + codes[2:]
    return (_FACTORS * runs).min(axis=1)
