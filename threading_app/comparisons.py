"""Any network of a collection, scored against any other."""

from dataclasses import dataclass

from msgspec.structs import replace

from annotation.models import Network, NetworkKind
from annotation.networks import load_network
from incidentweave import network as library
from incidentweave.errors import InputError
from incidentweave.measures.comparison import Comparison, compare
from incidentweave.measures.network_scores import Level
from workspace.collections import references_by_id


@dataclass(frozen=True)
class ComparisonReport:
    comparison: Comparison
    passages_counted: int
    reference_has_incidents: bool
    reference_has_links: bool


def compare_networks(*, reference: Network, network: Network, level: Level) -> ComparisonReport:
    """What a person has not got to yet is left out, so that it never counts as a difference."""
    if reference.collection_id != network.collection_id:
        raise InputError("the two networks are about different collections")
    references = references_by_id(reference.collection)
    truth, output = load_network(reference, references), load_network(network, references)
    counted = set(references.values() if truth.judged is None else truth.judged)
    for stored, loaded in ((reference, truth), (network, output)):
        if stored.kind in (NetworkKind.PERSON, NetworkKind.LABEL_SET):
            counted -= _unfinished(loaded, counted)
    if reference.kind != NetworkKind.GOLD:
        truth = truth.with_topics()
    truth = replace(truth, judged=tuple(counted))
    return ComparisonReport(
        comparison=compare(truth, output, list(references.values()), level),
        passages_counted=len(counted),
        reference_has_incidents=bool(truth.incidents),
        reference_has_links=bool(truth.strong_links),
    )


def _unfinished(network: library.Network, passages: set[str]) -> set[str]:
    """Those with no answer of yes or no, and those on subject that are in no incident yet."""
    unjudged = set() if network.judged is None else passages - set(network.judged)
    grouped = {ref for incident in network.incidents for ref in incident.passages}
    return unjudged | (set(network.relevant) - grouped)
