"""Every run of a project, scored against the gold of its collection."""

from collections import defaultdict
from dataclasses import dataclass

from annotation.models import Network, NetworkKind
from incidentweave.incidents.systems import SEEN_IN_TRAINING
from incidentweave.measures.averages import average
from incidentweave.measures.comparison import Comparison
from incidentweave.measures.network_scores import Level, Scores
from threading_app.golds import latest_golds
from threading_app.run_scores import score_runs
from threading_app.runs import settings_of
from workspace.models import Collection, Member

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
    golds = latest_golds(member)
    stored = Network.objects.filter(kind=NetworkKind.RUN, collection__in=golds, staged_by=None)
    latest: dict[bool, dict[Collection, dict[tuple[str, str], Network]]]
    latest = defaultdict(lambda: defaultdict(dict))
    for run in stored.select_related("collection").order_by("collection__name", "id"):
        given = bool(run.parameters.get("given_relevant"))
        latest[given][run.collection][run.system or run.name, settings_of(run)] = run
    shown = [run for each in latest.values() for runs in each.values() for run in runs.values()]
    scores = score_runs({run: golds[run.collection_id] for run in shown}, level)
    tables = []
    for given, by_collection in sorted(latest.items()):
        columns = sorted({column for runs in by_collection.values() for column in runs})
        rows = {
            collection: [Result(x, scores[x]) if x else None for x in map(runs.get, columns)]
            for collection, runs in by_collection.items()
        }
        tables.append(Results(given, columns, rows))
    return tables
