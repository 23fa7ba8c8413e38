"""Any network of a collection, scored against any other."""

from dataclasses import dataclass

from annotation.models import Network, NetworkKind
from annotation.networks import load_network
from incidentweave.errors import InputError
from incidentweave.incidents.systems import SEEN_IN_TRAINING
from incidentweave.measures.comparison import Comparison, compare
from incidentweave.measures.network_scores import Level
from workspace.collections import references_by_id


@dataclass(frozen=True)
class ComparisonReport:
    comparison: Comparison
    reference_has_incidents: bool
    reference_has_links: bool
    seen_in_training: bool


def compare_networks(*, reference: Network, network: Network, level: Level) -> ComparisonReport:
    if reference.collection_id != network.collection_id:
        raise InputError("the two networks are about different collections")
    references = references_by_id(reference.collection)
    truth, output = load_network(reference, references), load_network(network, references)
    if reference.kind != NetworkKind.GOLD:
        truth = truth.with_topics()
    return ComparisonReport(
        comparison=compare(truth, output, list(references.values()), level),
        reference_has_incidents=bool(truth.incidents),
        reference_has_links=bool(truth.strong_links),
        seen_in_training=bool(output.parameters.get(SEEN_IN_TRAINING)),
    )
