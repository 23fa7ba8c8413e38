"""A collection's text, split into words once for every step to share."""

from collections.abc import Sequence

import numpy as np

from incidentweave.collection import Passage
from incidentweave.text.tokens import Tokens


class Articles:
    """`passages` are whole articles, in the order of the news stream."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self.passages = passages
        self.documents = list({each.document.id: each.document for each in passages}.values())
        sizes = np.array([len(document.passages) for document in self.documents], dtype=np.intp)
        self.article_of = np.repeat(np.arange(len(sizes)), sizes)
        self.position = np.arange(len(passages)) - (np.cumsum(sizes) - sizes)[self.article_of]
        self.tokens = Tokens(passage.text for passage in passages)
