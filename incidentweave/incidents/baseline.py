"""The baseline of Feng and Allan (2009), section 5.1.

Every passage is clustered by average link on tf-idf cosine. Clusters whose average similarity is
above a lower threshold are linked, from the one reported first to the other. Links have no type.

Cost: time grows with the square of the passages, and memory in step with the text.
Departure from the paper: an incident keeps at most `max_links_in` incoming links.
"""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from incidentweave.collection import Passage
from incidentweave.incidents.average_link import average_link, membership
from incidentweave.incidents.linking import similar_pairs
from incidentweave.incidents.parameters import BaselineParameters
from incidentweave.network import Incident, Link, Network
from incidentweave.progress import Progress, part_of
from incidentweave.text.phrasing import opening_words
from incidentweave.text.weights import unit_vectors


def run(passages: Sequence[Passage], parameters: BaselineParameters, progress: Progress) -> Network:
    """`passages` come in the order of the news stream, so clusters are numbered in that order."""
    progress(0, "Weighing terms")
    vectors = unit_vectors(passage.text for passage in passages)
    labels = average_link(vectors, parameters.cluster_threshold, part_of(progress, 0.1, 0.8))
    members = membership(labels)
    means = sparse.diags_array(1 / members.sum(axis=1)) @ members @ vectors

    means.sort_indices()  # so that looking up a cell is a binary search
    terms = vectors.tocoo()
    centrality = np.zeros(len(passages))
    if terms.nnz:
        np.add.at(centrality, terms.row, terms.data * means[labels[terms.row], terms.col])
    incidents = tuple(
        Incident(
            id=f"i{number}",
            passages=tuple(passages[row].reference for row in rows),
            label=opening_words(passages[rows[centrality[rows].argmax()]].text),
        )
        for number, rows in enumerate(np.split(members.indices, members.indptr[1:-1]), 1)
    )
    pairs = similar_pairs(
        means, parameters.link_threshold, parameters.max_links_in, part_of(progress, 0.8, 1)
    )
    links = tuple(
        Link(incidents[earlier].id, incidents[later].id, confidence=round(similarity, 4))
        for earlier, later, similarity in pairs
    )
    relevant = tuple(passage.reference for passage in passages)
    return Network(relevant=relevant, incidents=incidents, links=links)
