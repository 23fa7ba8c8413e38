"""Every run of a project, scored against the gold of its collection."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from annotation.models import Network, NetworkKind
from annotation.networks import load_network
from incidentweave.incidents.systems import SEEN_IN_TRAINING
from incidentweave.measures.averages import average, for_averaging
from incidentweave.measures.comparison import Comparison, compare
from incidentweave.measures.network_scores import Level, Scores
from threading_app.runs import settings_of
from workspace.access import collections_of
from workspace.collections import references_by_id
from workspace.models import Collection, Member
from workspace.roles import Right

CONTROLS = {"One cluster": "one_cluster", "One per article": "one_per_document"}


@dataclass(frozen=True)
class Result:
    run: Network
    comparison: Comparison

    @property
    def seen_in_training(self) -> bool:
        return bool(self.run.parameters.get(SEEN_IN_TRAINING))


@dataclass(frozen=True)
class Results:
    """Runs that can be compared: they were all given step 1, or none was."""

    given_relevant: bool
    columns: list[tuple[str, str]]  # a system, and its settings
    rows: dict[Collection, list[Result | None]]  # the latest run of each column

    @property
    def fair_rows(self) -> list[list[Result]]:
        """The collections that every column was run on, and none was trained on."""
        whole = ([each for each in row if each] for row in self.rows.values() if all(row))
        return [row for row in whole if not any(each.seen_in_training for each in row)]

    def averages(self, measure: str) -> list[float | None]:
        """Of each column, and then of the controls, over `fair_rows`."""
        rows = [scores_of(row) for row in self.fair_rows]
        columns = range(len(self.columns) + len(CONTROLS))
        return [average(getattr(row[n], measure) for row in rows) for n in columns]


def scores_of(row: list[Result]) -> list[Scores]:
    controls = (getattr(row[0].comparison, name) for name in CONTROLS.values())
    return [*(each.comparison.scores for each in row), *controls]


def project_results(member: Member, level: Level) -> list[Results]:
    member.require(Right.READ_RESULTS)
    networks = Network.objects.filter(collection__in=collections_of(member.project), staged_by=None)
    networks = networks.select_related("collection").order_by("collection__name", "id")
    golds = {each.collection_id: each for each in networks.filter(kind=NetworkKind.GOLD)}
    latest: dict[bool, dict[Collection, dict[tuple[str, str], Network]]]
    latest = defaultdict(lambda: defaultdict(dict))
    for run in networks.filter(kind=NetworkKind.RUN, collection__in=golds):
        given = bool(run.parameters.get("given_relevant"))
        latest[given][run.collection][run.system, settings_of(run)] = run
    tables = []
    for given, by_collection in sorted(latest.items()):
        columns = sorted({column for runs in by_collection.values() for column in runs})
        rows = {
            collection: [
                _result(golds[collection.pk], run, run.created_at, level) if run else None
                for run in map(runs.get, columns)
            ]
            for collection, runs in by_collection.items()
        }
        tables.append(Results(given, columns, rows))
    return tables


@lru_cache(10_000)
def _result(gold: Network, run: Network, created_at: datetime, level: Level) -> Result:
    """Neither network ever changes. The time is in the key as a restored database may reuse ids."""
    references = references_by_id(run.collection)
    truth = load_network(gold, references)
    found = compare(truth, load_network(run, references), list(references.values()), level)
    columns = found.scores, found.one_cluster, found.one_per_document
    scores, one, each = (for_averaging(scores, truth) for scores in columns)
    return Result(run, Comparison(scores, one, each, found.passages_counted))
