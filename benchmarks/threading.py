"""Tune the baseline's thresholds on ESC, and score it on collections that it was not tuned on."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path
from statistics import fmean

from benchmarks import Figures
from benchmarks.corpora import collections_in
from incidentweave.collection import Collection
from incidentweave.errors import InputError
from incidentweave.incidents.systems import thread
from incidentweave.measures.comparison import Comparison, compare
from incidentweave.measures.network_scores import Scores

CLUSTER_THRESHOLDS = [0.04, 0.06, 0.08, 0.1, 0.12, 0.14, 0.16, 0.2]
LINK_THRESHOLDS = [0, 0.01, 0.02, 0.04]
ESC_MEASURES = ["mean_cluster", "mean_all", "sq_sim", "link_direction_error"]


def measure(data: Path) -> Figures:
    esc = [
        each for each in collections_in(data, "threading/esc/*") if each.gold and each.gold.links
    ]
    results = {
        (cluster, link): [
            _compared(each, given_relevant=True, cluster_threshold=cluster, link_threshold=link)
            for each in esc
        ]
        for cluster, link in product(CLUSTER_THRESHOLDS, LINK_THRESHOLDS)
    }

    def best(without: int | None = None) -> tuple[float, float]:
        def mean_all(setting: tuple[float, float]) -> float:
            kept = [each.scores for n, each in enumerate(results[setting]) if n != without]
            return _mean(kept, "mean_all") or 0

        return max(results, key=mean_all)

    held_out = [results[best(without=n)][n] for n in range(len(esc))]
    subevents = [
        _compared(each) for each in collections_in(data, "threading/gvc-subevents/*-dev-*")
    ]
    return {
        "tuned_cluster_threshold": best()[0],
        "tuned_link_threshold": best()[1],
        "esc_collections": len(esc),
        **_figures("esc", held_out, ESC_MEASURES),
        **_figures("subevent", subevents, ["mean_cluster"]),
    }


def _compared(collection: Collection, given_relevant: bool = False, **values: float) -> Comparison:
    if collection.gold is None:
        raise InputError(f"{collection.name} has no gold")
    network = thread(collection, "baseline", parameters=values, given_relevant=given_relevant)
    return compare(collection.gold, network, collection.references())


def _figures(corpus: str, comparisons: Sequence[Comparison], measures: Sequence[str]) -> Figures:
    columns = {"scores": "", "one_cluster": "_one_cluster", "one_per_document": "_per_document"}
    return {
        f"{corpus}_{key}{suffix}": _mean([getattr(each, column) for each in comparisons], key)
        for key in measures
        for column, suffix in columns.items()
    }


def _mean(scores: Sequence[Scores], key: str) -> float | None:
    defined = [value for each in scores if (value := getattr(each, key)) is not None]
    return fmean(defined) if defined else None
