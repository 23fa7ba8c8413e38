"""The experiments of Feng and Allan (sections 5.2.1, 5.3 and 5.4), on any collections with gold."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from incidentweave.collection import Collection
from incidentweave.errors import InputError, located_in
from incidentweave.experiments.options import Objective, Plan
from incidentweave.experiments.spreading import Spread, in_turn
from incidentweave.experiments.step_one import classifier_table, held_out_scores
from incidentweave.experiments.tables import SIGNIFICANT, Cell, Row, Table
from incidentweave.experiments.tuning import Climb, Trial, climb_together, mean_of, values_to_try
from incidentweave.identifiers import require_distinct
from incidentweave.incidents.parameters import Parameters
from incidentweave.incidents.systems import System, count_offered
from incidentweave.incidents.weave.model import shipped_model
from incidentweave.measures.averages import average, for_averaging, p_of_no_gain
from incidentweave.measures.comparison import MEASURES, MEASURES_BY_KEY, controls
from incidentweave.measures.network_scores import Scores
from incidentweave.progress import Progress, part_of, silent
from incidentweave.text.phrasing import counted

_MEASURES = [*MEASURES["Grouping"], *MEASURES["Links"], *reversed(MEASURES["Overall"])]
_NUMBERS = {"mean_all": 5, "sq_sim": 6}


def run_experiment(
    collections: Sequence[Collection],
    plan: Plan,
    progress: Progress = silent,
    spread: Spread = in_turn,
) -> list[Table]:
    """Each collection is scored with classifiers and parameters that were fitted to the others."""
    require_distinct((each.name for each in collections), "collection name")
    for collection in collections:
        with located_in(collection.name):
            collection.require_gold()
    plan.check(*([count_offered(each, given) for each in collections] for given in (False, True)))
    _require_separate(collections)
    chances = held_out_scores(collections, part_of(progress, 0, 0.15), spread)
    tables = [corpus_table(collections), classifier_table(collections, chances)]
    grouped = [n for n, each in enumerate(collections) if each.require_gold().incidents]
    if len(grouped) < 2:
        note = "Systems are compared only when the gold of two collections or more has incidents."
        return [*tables, Table("table-5", "Tables 5 and 6: Systems", note)]
    scored = [collections[n] for n in grouped]
    given = plan.given_relevant or not chances
    systems, left_out = _fair_systems(plan, scored)
    results: dict[Objective, dict[str, list[Scores]]] = {each: {} for each in plan.objectives}
    tuned: dict[str, list[Parameters]] = {}
    has_links = any(each.require_gold().strong_links for each in scored)
    goals = {o: "mean_cluster" if o == "mean_all" and not has_links else o for o in results}
    for number, system in enumerate(systems):
        report = part_of(progress, *np.interp([number, number + 1], [0, len(systems)], [0.15, 1]))
        trials = [
            Trial(
                system,
                collections[n],
                given,
                plan.seed,
                chances["boostexter"][n] if chances else None,
            )
            for n in grouped
        ]
        outcomes = leave_one_out(system, trials, list(goals.values()), report, spread)
        for objective, (held_out, _) in zip(goals, outcomes, strict=True):
            results[objective][system.name] = held_out
        tuned[system.name] = [best for _, best in outcomes]
    notes = _method_notes(len(scored), given) + left_out
    for objective, goal in goals.items():
        why = (
            ""
            if goal == objective
            else " No gold has links, so Mean_cluster stands in for Mean_all."
        )
        tables.append(
            _systems_table(objective, goal, results[objective], scored, given, notes + why)
        )
    return [*tables, _parameters_table(systems, tuned, list(goals.values()), given)]


def leave_one_out(
    system: System,
    trials: Sequence[Trial],
    objectives: Sequence[str],
    progress: Progress = silent,
    spread: Spread = in_turn,
) -> list[tuple[list[Scores], Parameters]]:
    """By objective: each collection's scores when tuned on the others, and parameters for all."""
    climbs = [Climb(each, held_out) for each in objectives for held_out in (None, *trials)]
    tuned = climb_together(
        system, trials, climbs, lambda share, _: progress(share, f"Tuning {system.name}"), spread
    )
    best = dict(zip(climbs, tuned, strict=True))
    return [
        ([trial.scores(best[Climb(each, trial)]) for trial in trials], best[Climb(each)])
        for each in objectives
    ]


def corpus_table(collections: Sequence[Collection]) -> Table:
    golds = [each.require_gold() for each in collections]
    passages = [count_offered(each, given_relevant=False) for each in collections]
    judged = [
        n if g.judged is None else len(g.judged) for g, n in zip(golds, passages, strict=True)
    ]
    relevant = [len(gold.relevant) for gold in golds]
    counts = {
        "Documents": [len(each.documents) for each in collections],
        "Passages": passages,
        "Judged passages": judged,
        "Passages on subject": relevant,
        "Incidents": [len(gold.incidents) for gold in golds],
        "Links": [len(gold.strong_links) for gold in golds],
    }
    rows = [
        Row(name, [Cell(f(each), "count") for f in (sum, min, max)])
        for name, each in counts.items()
    ]
    shares = [part / whole for part, whole in zip(relevant, judged, strict=True) if whole] or [0]
    figures = sum(relevant) / max(1, sum(judged)), min(shares), max(shares)
    rows.insert(4, Row("Share on subject", [Cell(each, "percent") for each in figures]))
    note = f"Over {counted(len(collections), 'collection')}."
    return Table("table-1", "Table 1: The corpus", note, ["Total", "Least", "Most"], rows)


def control_scores(collections: Sequence[Collection], given: bool) -> list[list[Scores]]:
    """Of one cluster, and of one for each article."""
    by_collection = []
    for collection in collections:
        gold = collection.require_gold()
        offered = gold.relevant if given else collection.references()
        by_collection.append([for_averaging(each, gold) for each in controls(gold, offered)])
    return [list(column) for column in zip(*by_collection, strict=True)]


def _require_separate(collections: Sequence[Collection]) -> None:
    """Collections of one search may overlap a little, but a near copy would leak its gold."""
    texts = [{each.passages for each in collection.documents} for collection in collections]
    for (one, own), (other, theirs) in combinations(zip(collections, texts, strict=True), 2):
        if 2 * len(own & theirs) > min(len(own), len(theirs)):
            raise InputError(
                f"{one.name} and {other.name} share most of their articles, so neither can be "
                "held out from the other; leave one out"
            )


def _fair_systems(plan: Plan, collections: Sequence[Collection]) -> tuple[list[System], str]:
    systems = plan.compared()
    if "weave" in plan.systems and any(map(shipped_model().seen.includes, collections)):
        note = " weave is left out, because it was trained on some of these articles."
        return [each for each in systems if each.name != "weave"], note
    return systems, ""


def _method_notes(count: int, given: bool) -> str:
    return (
        f"Averages over {count} collections, each scored with parameters tuned on the others"
        f"{', and with step 1 given' if given else ''}. Changes are from the baseline, and a star "
        f"marks a gain with p < {SIGNIFICANT} in a one-tailed paired t-test."
    )


def _systems_table(
    objective: Objective,
    goal: str,
    results: dict[str, list[Scores]],
    collections: Sequence[Collection],
    given: bool,
    note: str,
) -> Table:
    of_controls = control_scores(collections, given)
    rows = []
    for measure in _MEASURES:
        baseline, *others = ([getattr(s, measure.key) for s in each] for each in results.values())
        cells = [Cell(average(baseline))]
        cells += [compared_cell(each, baseline, measure.lower_is_better) for each in others]
        cells += [Cell(mean_of(each, measure.key)) for each in of_controls]
        rows.append(Row(measure.name, cells, measure.meaning))
    number = _NUMBERS[objective]
    title = f"Table {number}: Systems, tuned for {MEASURES_BY_KEY[goal].name}"
    return Table(f"table-{number}", title, note, [*results, "One cluster", "One per article"], rows)


def compared_cell(
    values: Sequence[float | None], reference: Sequence[float | None], lower_is_better: bool
) -> Cell:
    value, before = average(values), average(reference)
    return Cell(
        value,
        change=value / before - 1 if before and value is not None else None,
        p_value=p_of_no_gain(*((reference, values) if lower_is_better else (values, reference))),
    )


def _parameters_table(
    systems: Sequence[System], tuned: dict[str, list[Parameters]], goals: list[str], given: bool
) -> Table:
    rows = [
        Row(
            f"{system.name}: {name}",
            [Cell(getattr(each, name), "plain") for each in tuned[system.name]],
        )
        for system in systems
        for name in values_to_try(system)
        if not (given and name == "filter_threshold")
    ]
    note = "Tuned on all the collections, for use on new ones."
    return Table(
        "parameters",
        "Parameters",
        note,
        [f"For {MEASURES_BY_KEY[goal].name}" for goal in goals],
        rows,
    )
