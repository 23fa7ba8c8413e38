"""Story threading (Feng and Allan, section 3.3.1): the baseline, with whole articles as units.

Cost: time grows with the square of the articles, and memory in step with the text.
"""

from itertools import groupby

import numpy as np

from incidentweave.incidents import baseline
from incidentweave.matrices import Labels


class Threader(baseline.Threader):
    def units(self) -> tuple[Labels, list[str]]:
        by_article = groupby(self.passages, lambda passage: passage.document.id)
        articles = [[passage.text for passage in passages] for _, passages in by_article]
        unit_of = np.repeat(np.arange(len(articles)), [len(texts) for texts in articles])
        return unit_of, ["\n".join(texts) for texts in articles]
