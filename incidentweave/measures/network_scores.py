"""The measures of Feng and Allan, section 4.2.

The paper defines them on passage-by-passage matrices. Here they come from the table of how many
passages each gold incident shares with each system incident, so the cost follows the networks.
"""

from collections.abc import Iterable
from itertools import chain
from typing import Any, Literal

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from incidentweave.network import Network

Level = Literal["incident", "topic"]
_Table = Any  # of counts: a NumPy array or a sparse one, which take the same operators
# With up to this many incidents, making a sparse array costs more than all the sums on a dense one.
_FEW_INCIDENTS = 200


class Scores(Struct, frozen=True):
    """None stands for undefined."""

    concentration: float | None = None
    purity: float | None = None
    cluster_precision: float | None = None
    cluster_recall: float | None = None
    link_precision: float | None = None
    link_recall: float | None = None
    link_direction_error: float | None = None
    mean_cluster: float | None = None
    mean_link: float | None = None
    mean_all: float | None = None
    sq_sim: float | None = None


class _Side:
    """One network's incidents and strong links, over the passages that count."""

    def __init__(self, network: Network, counted: set[str], is_dense: bool) -> None:
        self.is_dense = is_dense
        self.index = {incident.id: number for number, incident in enumerate(network.incidents)}
        self.incident_of = {
            ref: self.index[incident.id]
            for incident in network.incidents
            for ref in incident.passages
            if ref in counted
        }
        members = np.fromiter(self.incident_of.values(), dtype=np.intp)
        self.sizes = np.bincount(members, minlength=len(self.index)).astype(float)
        self.links = self.adjacency((link.source, link.target) for link in network.strong_links)
        self.grouped_pairs = float(self.sizes @ (self.sizes - 1)) / 2
        self.linked_pairs = float(self.sizes @ self.links @ self.sizes)

    def adjacency(self, pairs: Iterable[tuple[str, str]]) -> _Table:
        cells = ((self.index[first], self.index[second]) for first, second in set(pairs))
        return _count(cells, (len(self.index), len(self.index)), self.is_dense)


def score(gold: Network, system: Network, level: Level = "incident") -> Scores:
    """Score `system` against `gold`, on the passages that the gold judged.

    Link scores, and the two means built on them, are undefined where the gold's links were not
    annotated. Everything is undefined where it marks passages as relevant but groups none.
    """
    if gold.relevant and not gold.incidents:
        return Scores()
    if level == "topic":
        gold, system = gold.merged_by_topic(), system.with_topics().merged_by_topic()
    grouped = (ref for each in (*gold.incidents, *system.incidents) for ref in each.passages)
    counted = counted_passages(gold, system, grouped)
    is_dense = max(len(gold.incidents), len(system.incidents)) <= _FEW_INCIDENTS
    truth, output = _Side(gold, counted, is_dense), _Side(system, counted, is_dense)
    shared = _count(
        (
            (incident, output.incident_of[ref])
            for ref, incident in truth.incident_of.items()
            if ref in output.incident_of
        ),
        (len(truth.sizes), len(output.sizes)),
        is_dense,
    )
    ordered_pairs = shared * shared - shared
    grouped_in_both = float(ordered_pairs.sum()) / 2
    forward = _linked_and_related(output, shared, truth.links)
    backward = _linked_and_related(output, shared, truth.links.T)
    system_linked = _linked_where_compared(output, shared, truth, compared_pairs(gold))
    seen_by_system = compared_pairs(system) if system.in_progress else None
    gold_linked = _linked_where_compared(truth, shared.T, output, seen_by_system)

    exact = grouped_in_both + forward
    near = backward + _linked_but_grouped(output, shared) + _linked_but_grouped(truth, shared.T)
    related = truth.grouped_pairs + gold_linked + output.grouped_pairs + system_linked
    similarity = _ratio(exact + near / 2, related - exact - near)

    concentration = _togetherness(ordered_pairs.sum(axis=1), truth.sizes)
    purity = _togetherness(ordered_pairs.sum(axis=0), output.sizes)
    mean_cluster = _harmonic_mean(concentration, purity)
    link_scores: dict[str, float | None] = {}
    if gold.links_were_annotated and (system.links_were_annotated or not system.in_progress):
        precision = _ratio(forward + backward, system_linked)
        recall = _ratio(forward + backward, gold_linked)
        error = _ratio(backward, forward + backward)
        mean_link = _harmonic_mean(precision, recall) * (1 - (error or 0))
        link_scores = {
            "link_precision": precision,
            "link_recall": recall,
            "link_direction_error": error,
            "mean_link": mean_link,
            "mean_all": _harmonic_mean(mean_cluster, mean_link),
        }
    return Scores(
        concentration=concentration,
        purity=purity,
        cluster_precision=_ratio(grouped_in_both, output.grouped_pairs),
        cluster_recall=_ratio(grouped_in_both, truth.grouped_pairs),
        mean_cluster=mean_cluster,
        sq_sim=None if similarity is None else similarity**0.5,
        **link_scores,
    )


def counted_passages(gold: Network, system: Network, references: Iterable[str]) -> set[str]:
    """Those that the gold judged, less any that a network in progress has yet to finish."""
    counted = set(references)
    for network in (gold, system) if system.in_progress else (gold,):
        if network.judged is not None:
            counted &= set(network.judged)
        if network.in_progress:
            grouped = {ref for incident in network.incidents for ref in incident.passages}
            counted -= set(network.relevant) - grouped
    return counted


def compared_pairs(network: Network) -> list[tuple[str, str]] | None:
    """The incident pairs that someone looked at, both ways round, or None for all of them."""
    if network.links is None:
        return []
    if network.judged_pairs is None:
        return None
    pairs = [*network.judged_pairs, *((link.source, link.target) for link in network.links)]
    return pairs + [(second, first) for first, second in pairs]


# The next three count passage pairs that `side` links. `shared` has a column for each of its
# incidents, and a row for each incident of the other network.


def _linked_and_related(side: _Side, shared: _Table, relation: _Table) -> float:
    """Those whose incidents in the other network are in `relation`, in the same direction."""
    return float(((relation @ shared) * (shared @ side.links)).sum())


def _linked_but_grouped(side: _Side, shared: _Table) -> float:
    """Those that the other network puts in one incident."""
    return float((shared * (shared @ side.links)).sum())


def _linked_where_compared(
    side: _Side, shared: _Table, other: _Side, compared: list[tuple[str, str]] | None
) -> float:
    """All but those that span two incidents of the other network that nobody compared."""
    if compared is None:
        return side.linked_pairs
    in_both = shared.sum(axis=0)
    spanning = float(in_both @ side.links @ in_both) - _linked_but_grouped(side, shared)
    looked_at = _linked_and_related(side, shared, other.adjacency(compared))
    return side.linked_pairs - spanning + looked_at


def _count(cells: Iterable[tuple[int, int]], shape: tuple[int, int], is_dense: bool) -> _Table:
    rows, columns = np.fromiter(chain.from_iterable(cells), dtype=np.intp).reshape(-1, 2).T
    if is_dense:
        np.add.at(table := np.zeros(shape), (rows, columns), 1)
        return table

    from scipy import sparse

    return sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=shape)


def _togetherness(ordered_pairs: NDArray[np.float64], sizes: NDArray[np.float64]) -> float | None:
    """The share of each group's pairs that the other side keeps together, weighted by size."""
    several = sizes > 1
    return _ratio((ordered_pairs[several] / (sizes[several] - 1)).sum(), sizes[several].sum())


def _ratio(part: float, whole: float) -> float | None:
    return float(part / whole) if whole else None


def _harmonic_mean(first: float | None, second: float | None) -> float:
    return 2 * first * second / (first + second) if first and second else 0.0
