"""The passages that one person marked as on subject, read for ranking."""

from collections.abc import Container

import numpy as np

from incidentweave.collection import Collection
from incidentweave.incidents.weave.articles import Articles
from incidentweave.incidents.weave.cues import Cues
from incidentweave.incidents.weave.model import shipped_model
from incidentweave.incidents.weave.reading import Reading


def read_marked(collection: Collection, references: Container[str]) -> Reading:
    """Rows are in the order of the news stream. There must be at least one."""
    passages = list(collection.passages())
    used = {each.document.id for each in passages if each.reference in references}
    articles = Articles([each for each in passages if each.document.id in used])
    rows = np.flatnonzero([each.reference in references for each in articles.passages])
    return Reading(articles, rows, shipped_model().setting.of(Cues(articles)))
