"""What every system's network gets: topics, descriptions and weak links."""

from msgspec.structs import replace

from incidentweave.incidents.description import describe
from incidentweave.incidents.draft import Draft
from incidentweave.incidents.weak_links import weak_links
from incidentweave.matrices import groups_of
from incidentweave.network import Incident, Network
from incidentweave.progress import Progress
from incidentweave.text.facts import read_facts


def finished(draft: Draft, weak_links_per_topic: int, progress: Progress) -> Network:
    progress(0, "Describing incidents")
    network = draft.network().with_topics()
    facts = read_facts(draft.passages) if draft.facts is None else draft.facts
    incidents: list[Incident] = []
    for incident, group in zip(network.incidents, groups_of(draft.incidents), strict=True):
        progress(len(incidents) / len(network.incidents), "Describing incidents")
        rows = group.tolist()
        about = describe([draft.passages[row] for row in rows], [facts[row] for row in rows])
        incidents.append(about.applied_to(incident))
    by_reference = dict(zip(network.relevant, facts, strict=True))
    weak = weak_links(network, by_reference, weak_links_per_topic) if weak_links_per_topic else []
    return replace(network, incidents=tuple(incidents), links=(*(network.links or ()), *weak))
