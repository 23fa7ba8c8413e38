"""Many texts as arrays of numbers, so that the work on them can be done by numpy."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np
from scipy import sparse

from incidentweave.text.terms import STOP_WORDS, stemmer, words


class Tokens:
    """Text `n` is `word_ids[starts[n]:starts[n + 1]]`. Ids index `words` and `stems`."""

    def __init__(self, texts: Iterable[str]) -> None:
        word_numbers: dict[str, int] = defaultdict(count().__next__)
        word_ids: list[int] = []
        starts = [0]
        for text in texts:
            word_ids += map(word_numbers.__getitem__, words(text))
            starts.append(len(word_ids))
        self.words = list(word_numbers)
        self.word_ids = np.array(word_ids, dtype=np.int32)
        self.starts = np.array(starts)
        stem_numbers: dict[str, int] = defaultdict(count().__next__)
        stems = stemmer().stemWords(self.words)
        self.stem_of_word = np.array([stem_numbers[stem] for stem in stems], dtype=np.int32)
        self.stems = list(stem_numbers)
        self.stem_ids = self.stem_of_word[self.word_ids]

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.starts)

    @property
    def rows(self) -> np.ndarray:
        """The text that each token is in."""
        return np.repeat(np.arange(len(self)), self.lengths)

    def words_in(self, row: int) -> list[str]:
        ids = self.word_ids[self.starts[row] : self.starts[row + 1]]
        return [self.words[word] for word in ids.tolist()]

    def term_counts(self) -> sparse.csr_array:
        """A row for each text and a column for each stem. Function words are not counted."""
        is_term = np.array([word not in STOP_WORDS for word in self.words], dtype=bool)
        kept = is_term[self.word_ids]
        cells = self.rows[kept], self.stem_ids[kept]
        return sparse.csr_array((np.ones(kept.sum()), cells), shape=(len(self), len(self.stems)))
