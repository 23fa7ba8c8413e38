"""Weak links (Feng and Allan, section 2.2): topics that share a character, a place or an action."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from incidentweave.network import WEAK, Incident, Link, Network
from incidentweave.text.facts import Facts
from incidentweave.text.phrasing import listed


class _Kind(NamedTuple):
    field: str  # of Facts
    kept: int  # how many of them are a topic's main ones
    weight: float
    phrase: str


_KINDS = (
    _Kind("characters", 3, 0.9, "involve {}"),
    _Kind("places", 2, 0.6, "happen in {}"),
    _Kind("actions", 1, 0.3, "are about {}"),
)
_MAIN_SHARE = 0.15  # of a topic's passages
# What more topics than this share is the subject of the collection, and leads nowhere new.
_MAX_SHARE_OF_TOPICS = 0.1
_ALWAYS_ALLOWED = 3
_MIN_STRENGTH = 0.3

_Item = tuple[_Kind, str]


def weak_links(network: Network, facts: Mapping[str, Facts], per_topic: int) -> list[Link]:
    """Each topic is linked to the latest earlier topics that share the most with it."""
    by_topic = defaultdict(list)
    for incident in network.incidents:
        by_topic[incident.topic].append(incident)
    topics = [_main_items(incidents, facts) for incidents in by_topic.values()]
    holders = defaultdict(list)
    for number, items in enumerate(topics):
        for item in items:
            holders[item].append(number)
    most = max(_ALWAYS_ALLOWED, _MAX_SHARE_OF_TOPICS * len(topics))
    weights = {
        item: item[0].weight * 2 / len(numbers)
        for item, numbers in holders.items()
        if 1 < len(numbers) <= most
    }
    predecessors = defaultdict(list)
    for item in weights:
        for earlier, later in pairwise(holders[item]):
            predecessors[later].append(earlier)

    linked = {frozenset((link.source, link.target)) for link in network.links or ()}
    links = []
    for later, candidates in sorted(predecessors.items()):
        shared = {
            earlier: [item for item in topics[later] if item in topics[earlier] and item in weights]
            for earlier in candidates
        }
        strength = Counter({n: sum(map(weights.__getitem__, items)) for n, items in shared.items()})
        for earlier, total in strength.most_common(per_topic):
            if total < _MIN_STRENGTH:
                break
            best = max(shared[earlier], key=weights.__getitem__)
            ends = topics[earlier][best], topics[later][best]
            if frozenset(ends) not in linked:
                links.append(Link(*ends, WEAK, round(min(1, total), 4), _reason(shared[earlier])))
    return links


def _main_items(incidents: list[Incident], facts: Mapping[str, Facts]) -> dict[_Item, str]:
    """A topic's main characters, places and action, each with the incident that names it most."""
    size = sum(len(incident.passages) for incident in incidents)
    items = {}
    for kind in _KINDS:
        homes = defaultdict(list)
        for incident in incidents:
            for ref in incident.passages:
                for name in dict.fromkeys(getattr(facts[ref], kind.field)):
                    homes[name].append(incident.id)
        for name in sorted(homes, key=lambda name: -len(homes[name]))[: kind.kept]:
            if len(homes[name]) >= max(2, _MAIN_SHARE * size):
                items[kind, name] = Counter(homes[name]).most_common(1)[0][0]
    return items


def _reason(shared: list[_Item]) -> str:
    names = {kind: [name for each, name in shared if each == kind] for kind in _KINDS}
    phrases = [kind.phrase.format(listed(names[kind])) for kind in _KINDS if names[kind]]
    return f"Both topics {listed(phrases)}."
