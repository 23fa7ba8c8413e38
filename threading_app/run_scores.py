"""The scores of runs against gold. They are stored, so that no process works them out twice."""

from collections.abc import Mapping
from contextlib import suppress

import msgspec
from django.db import IntegrityError

from annotation.loading import load_networks, references_in
from annotation.models import Network
from incidentweave.measures.averages import for_averaging
from incidentweave.measures.comparison import Comparison, compare
from incidentweave.measures.network_scores import Level
from threading_app.models import RunScores


def score_runs(gold_of: Mapping[Network, Network], level: Level) -> dict[Network, Comparison]:
    """Each run against its gold, without the scores that are left out of averages."""
    rows = RunScores.objects.filter(run__in=gold_of, level=level)
    stored = {(run, gold): x for run, gold, x in rows.values_list("run", "gold", "comparison")}
    scores = {
        run: msgspec.convert(stored[run.pk, gold.pk], Comparison)
        for run, gold in gold_of.items()
        if (run.pk, gold.pk) in stored
    }
    if new := _compared({run: gold_of[run] for run in gold_of if run not in scores}, level):
        # It fails if one of the networks has just been deleted. The next view stores the rest.
        with suppress(IntegrityError):
            RunScores.objects.bulk_create(
                (
                    RunScores(
                        run=run, gold=gold_of[run], level=level, comparison=msgspec.to_builtins(x)
                    )
                    for run, x in new.items()
                ),
                ignore_conflicts=True,
            )
    return scores | new


def _compared(gold_of: Mapping[Network, Network], level: Level) -> dict[Network, Comparison]:
    references = references_in(run.collection_id for run in gold_of)
    stored = [*gold_of, *set(gold_of.values())]
    networks = dict(zip(stored, load_networks(stored, references), strict=True))
    comparisons = {}
    for run, gold in gold_of.items():
        truth, passages = networks[gold], list(references[run.collection_id].values())
        found = compare(truth, networks[run], passages, level)
        columns = found.scores, found.one_cluster, found.one_per_document
        scores, one, each = (for_averaging(scores, truth) for scores in columns)
        comparisons[run] = Comparison(scores, one, each, found.passages_counted)
    return comparisons
