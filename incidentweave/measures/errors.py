"""The errors behind a network's scores. Each costs the passage pairs that it gets wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from msgspec import Struct

from incidentweave.measures.network_scores import compared_pairs, counted_passages
from incidentweave.network import Network

Verdict = Literal["right", "missing", "extra", "reversed"]
_Ends = tuple[str, str]


class StrayPassage(NamedTuple):
    """One network has it on subject, and the other does not."""

    reference: str
    incident: str | None  # in the network that has it
    cost: int  # the passages that it is grouped or linked with there


class Scattered(NamedTuple):
    """An incident of one network, whose passages are in several of the other's."""

    incident: str
    parts: list[tuple[str, int]]  # the other's incidents and their shares, the largest first
    cost: int


class JudgedLink(NamedTuple):
    """Between two gold incidents. It points the way the gold does, or if extra, the system."""

    source: str
    target: str
    verdict: Verdict
    cost: int


class Errors(Struct, frozen=True):
    """Each list has the costliest first."""

    missed: list[StrayPassage]
    false: list[StrayPassage]
    split: list[Scattered]  # gold incidents
    merged: list[Scattered]  # system incidents
    links: list[JudgedLink]
    shared: dict[_Ends, int]  # the passages that a gold incident and a system incident both have


def find_errors(gold: Network, system: Network) -> Errors:
    """Over the same passages and pairs as `score`."""
    counted = counted_passages(gold, system, (*gold.relevant, *system.relevant))
    truth, output = (
        {ref: each.id for each in side.incidents for ref in each.passages if ref in counted}
        for side in (gold, system)
    )
    shared = Counter((truth[ref], output[ref]) for ref in truth if ref in output)
    in_system = _parts(shared)
    in_gold = _parts({(other, one): count for (one, other), count in shared.items()})
    links = _judged_links(gold, system, Counter(truth.values()), in_system, in_gold)
    return Errors(
        missed=_strays(gold, truth, counted.difference(system.relevant)),
        false=_strays(system, output, counted.difference(gold.relevant)),
        split=_scattered(in_system),
        merged=_scattered(in_gold),
        links=sorted(links if gold.links_were_annotated else (), key=lambda link: -link.cost),
        shared=dict(shared),
    )


def _strays(network: Network, homes: Mapping[str, str], wrong: set[str]) -> list[StrayPassage]:
    sizes = Counter(homes.values())
    reach = Counter({key: size - 1 for key, size in sizes.items()})
    for link in network.strong_links:
        reach[link.source] += sizes[link.target]
        reach[link.target] += sizes[link.source]
    strays = (
        StrayPassage(ref, homes.get(ref), reach[homes[ref]] if ref in homes else 0)
        for ref in network.relevant
        if ref in wrong
    )
    return sorted(strays, key=lambda each: -each.cost)


def _parts(shared: Mapping[_Ends, int]) -> dict[str, Counter[str]]:
    parts: dict[str, Counter[str]] = defaultdict(Counter)
    for (one, other), count in shared.items():
        parts[one][other] = count
    return parts


def _scattered(parts: Mapping[str, Counter[str]]) -> list[Scattered]:
    found = (
        Scattered(
            key, own.most_common(), (own.total() ** 2 - sum(n * n for n in own.values())) // 2
        )
        for key, own in parts.items()
        if len(own) > 1
    )
    return sorted(found, key=lambda each: -each.cost)


def _judged_links(
    gold: Network,
    system: Network,
    sizes: Counter[str],
    in_system: dict[str, Counter[str]],
    in_gold: dict[str, Counter[str]],
) -> Iterator[JudgedLink]:
    """Two gold incidents are as the system leaves most of their passage pairs.

    A stray passage or two therefore shows as an error of grouping, and not again here.
    """
    linked: Counter[_Ends] = Counter()
    for link in system.strong_links:
        for one, from_one in in_gold.get(link.source, {}).items():
            for other, from_other in in_gold.get(link.target, {}).items():
                linked[one, other] += from_one * from_other
    seen_by_system = compared_pairs(system) if system.in_progress else None
    seen = None if seen_by_system is None else set(seen_by_system)
    for source, target in ((link.source, link.target) for link in gold.strong_links):
        # Passages that the system missed are an error of their own, unless it missed them all.
        kept = in_system[source].total() * in_system[target].total()
        pairs = kept or sizes[source] * sizes[target]
        forward, backward = linked.pop((source, target), 0), linked.pop((target, source), 0)
        is_seen = seen is None or any(
            one == other or (one, other) in seen
            for one in in_system[source]
            for other in in_system[target]
        )
        if pairs and is_seen:
            missing = pairs - forward - backward
            if forward >= max(backward, missing):
                yield JudgedLink(source, target, "right", 0)
            elif backward >= missing:
                yield JudgedLink(source, target, "reversed", backward)
            else:
                yield JudgedLink(source, target, "missing", missing)
    looked_at = compared_pairs(gold)
    compared = None if looked_at is None else set(looked_at)
    for (source, target), forward in linked.items():
        backward = linked.get((target, source), 0)
        is_most = 2 * (forward + backward) > in_system[source].total() * in_system[target].total()
        is_compared = compared is None or (source, target) in compared
        if is_most and is_compared and (forward, source) > (backward, target):
            yield JudgedLink(source, target, "extra", forward + backward)
