"""A network's scores beside those of two controls, with each measure explained."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from incidentweave.collection import document_id_of
from incidentweave.measures.network_scores import Level, Scores, counted_passages, score
from incidentweave.network import Incident, Network


class Measure(Struct, frozen=True):
    key: str
    name: str
    meaning: str
    lower_is_better: bool = False


MEASURES = {
    "Overall": (
        Measure(
            "mean_all",
            "Mean_all",
            "Grouping and linking in one figure: the harmonic mean of the next two.",
        ),
        Measure(
            "mean_cluster",
            "Mean_cluster",
            "How good the grouping is: the harmonic mean of concentration and purity.",
        ),
        Measure(
            "mean_link",
            "Mean_link",
            "How good the links are: their F1, less the share that point the wrong way.",
        ),
        Measure(
            "sq_sim",
            "SQ_Sim",
            "How alike the two networks relate each pair of passages, with half credit for a "
            "near miss. One big cluster can score well, so read it beside the controls.",
        ),
    ),
    "Grouping": (
        Measure(
            "concentration",
            "Concentration",
            "How well each reference incident is kept in one piece.",
        ),
        Measure(
            "purity",
            "Purity",
            "How well each incident keeps to one reference incident.",
        ),
        Measure(
            "cluster_precision",
            "Clustering precision",
            "Of the passage pairs that are grouped together, the share that belong together.",
        ),
        Measure(
            "cluster_recall",
            "Clustering recall",
            "Of the passage pairs that belong together, the share that are grouped together.",
        ),
    ),
    "Links": (
        Measure(
            "link_precision",
            "Link precision",
            "Of the passage pairs that are linked, the share that the reference links too.",
        ),
        Measure(
            "link_recall",
            "Link recall",
            "Of the passage pairs that the reference links, the share that are found.",
        ),
        Measure(
            "link_direction_error",
            "Direction error",
            "Of the links that both have, the share that point the wrong way. Lower is better.",
            lower_is_better=True,
        ),
    ),
}
MEASURES_BY_KEY = {measure.key: measure for group in MEASURES.values() for measure in group}


class Comparison(Struct, frozen=True):
    scores: Scores
    one_cluster: Scores
    one_per_document: Scores
    passages_counted: int

    def row(self, measure: Measure) -> list[float | None]:
        """The network's value, then those of the controls."""
        columns = self.scores, self.one_cluster, self.one_per_document
        return [getattr(scores, measure.key) for scores in columns]


def compare(
    gold: Network, system: Network, references: Sequence[str], level: Level = "incident"
) -> Comparison:
    """`references` are the collection's passages. A system that was given step 1 shares it."""
    counted = counted_passages(gold, system, references)
    offered = system.relevant if system.parameters.get("given_relevant") else references
    gold = replace(gold, judged=tuple(counted))
    return Comparison(score(gold, system, level), *controls(gold, offered, level), len(counted))


def controls(
    gold: Network, offered: Sequence[str], level: Level = "incident"
) -> tuple[Scores, Scores]:
    """The scores of one cluster of all these passages, and of one for each article."""
    by_document: dict[str, list[str]] = {}
    for ref in offered:
        by_document.setdefault(document_id_of(ref), []).append(ref)
    per_document = tuple(Incident(name, tuple(refs)) for name, refs in by_document.items())
    return (
        score(gold, Network(incidents=(Incident("all", tuple(offered)),)), level),
        score(gold, Network(incidents=per_document), level),
    )


def format_score(value: float | None) -> str:
    return "\N{EN DASH}" if value is None else f"{value:.3f}"
