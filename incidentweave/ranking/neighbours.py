"""Step 2: how strongly two passages pull each other into one incident.

Pulls do not depend on the grouping, so a page can rank its incidents anew after each key, without
asking the server. Each passage is compared with a fixed number of earlier ones.
"""

import numpy as np
from scipy import sparse

from incidentweave.incidents.pairs import Pairs, similar_pairs
from incidentweave.incidents.parameters import WeaveParameters
from incidentweave.incidents.weave.differences import Differences
from incidentweave.incidents.weave.grouping import PassagePairs
from incidentweave.incidents.weave.model import shipped_model
from incidentweave.incidents.weave.reading import Reading
from incidentweave.incidents.weave.topics import find_topics
from incidentweave.progress import silent
from incidentweave.text.weights import to_unit_length

_MOST_ALIKE = 48
_JUST_BEFORE = 4
_OTHER_TOPIC = 4  # weave scores pairs inside a topic, so this is taken off the logit of any other


def pulls(reading: Reading) -> tuple[Pairs, np.ndarray]:
    """The (earlier, later) rows that were compared, and weave's log-odds that they go together."""
    model = shipped_model()
    topics = find_topics(reading, model.topics, WeaveParameters().topic_threshold, silent)
    earlier, later = pairs = _candidates(reading)
    logits = model.incidents.logits(PassagePairs(reading, topics).features(pairs))
    apart = Differences(reading).penalty(pairs) + _OTHER_TOPIC * (topics[earlier] != topics[later])
    return pairs, logits - apart


def _candidates(reading: Reading) -> Pairs:
    """Passages that are alike, or in articles that are, or that come just before."""
    articles = reading.vectors(reading.article_counts)[reading.article]
    views = sparse.hstack([reading.terms, articles], format="csr")
    alike, _ = similar_pairs(to_unit_length(views), 0, _MOST_ALIKE)
    rows = np.arange(len(reading))
    near = [(rows[:-gap], rows[gap:]) for gap in range(1, _JUST_BEFORE + 1)]
    earlier, later = np.hstack([alike, *near])
    return np.divmod(np.unique(earlier * len(rows) + later), len(rows))
