"""Huang and Huang's comparison (their Table 3 and Figures 3 and 4), beside the field's."""

import re
from collections import defaultdict
from collections.abc import Collection as Words
from collections.abc import Iterator, Sequence
from statistics import fmean

from msgspec import Struct

from incidentweave.collection import Collection
from incidentweave.errors import InputError
from incidentweave.experiments.spreading import Spread, in_turn
from incidentweave.experiments.storyline_plan import SWEEP, Plan
from incidentweave.experiments.tables import Cell, Row, Table
from incidentweave.measures.storyline_scores import (
    MEASURES,
    Scores,
    dated_scores,
    mean_f1,
    plain_scores,
)
from incidentweave.progress import Progress, silent
from incidentweave.storyline import Written
from incidentweave.storylines.corpus import Corpus
from incidentweave.storylines.entries import entries_of
from incidentweave.storylines.limits import Budget
from incidentweave.storylines.mea_opt import Optimiser
from incidentweave.storylines.selection import Selection, Writer
from incidentweave.storylines.systems import check_request, find_system
from incidentweave.storylines.tasks import Task, tasks_of
from incidentweave.text.phrasing import counted
from incidentweave.text.terms import STOP_WORDS

CHIS = [tenths / 10 for tenths in range(1, 10)]
_PROTOCOL = (
    "ROUGE is F1 at the reference's number of words. AR and date F1 are at its number of dates and "
    "its mean sentences per date."
)


class Outcome(Struct, frozen=True):
    subject: int
    row: str | float  # a system, or a value of χ
    scores: Scores
    local_share: float


def compare_systems(
    collections: Sequence[Collection],
    plan: Plan,
    stop_words: Words[str] = STOP_WORDS,
    progress: Progress = silent,
    spread: Spread = in_turn,
) -> list[Table]:
    """Each reference timeline is a task, and each collection a subject."""
    tasks = []
    for subject, collection in enumerate(collections):
        check_request(collection.passage_count, plan.seed)
        if not (own := list(tasks_of(collection, plan.margin))):
            raise InputError(f"{collection.name} has no reference timeline to compare with")
        tasks += [(subject, task) for task in own]

    def work(number: int, report: Progress) -> list[Outcome]:
        subject, task = tasks[number]
        report(0, "Reading sentences")
        try:
            corpus = Corpus(task.collection, task.span)
        except InputError:
            return []
        return list(_outcomes(subject, task, corpus, plan, stop_words, report))

    by_task = spread(work, len(tasks), list[Outcome], progress)
    outcomes, unusable = [each for own in by_task for each in own], by_task.count([])
    if not outcomes:
        raise InputError("no dated article falls within the span of any reference timeline")
    note = f"Over {counted(len(tasks) - unusable, 'reference timeline')}."
    if unusable:
        note += f" Left out {unusable} with no dated article in its span."
    return list(_tables(outcomes, [each.name for each in collections], note))


def written_by(writer: Writer, corpus: Corpus, budget: Budget) -> Written:
    selection = Selection(corpus, budget)
    selection.fill_from(writer)
    return Written(entries=entries_of(selection, writer))


def _outcomes(
    subject: int, task: Task, corpus: Corpus, plan: Plan, stop_words: Words[str], progress: Progress
) -> Iterator[Outcome]:
    systems = [find_system(name) for name in dict.fromkeys(plan.systems)]
    for number, system in enumerate(systems):

        def report(share: float, stage: str, number: int = number, name: str = system.name) -> None:
            progress(number / len(systems), f"Running {name}")

        report(0, "")
        writer = system.fit(corpus, system.parse({}), plan.seed, report)
        dated = dated_scores(written_by(writer, corpus, task.in_dates), task.reference, stop_words)
        rows: list[str | float] = [system.name]
        if plan.sweeps_chi and isinstance(writer, Optimiser):
            rows += CHIS
        for row in rows:
            if isinstance(row, float) and isinstance(writer, Optimiser):
                writer.chi = row
            written = written_by(writer, corpus, task.in_words)
            scores = plain_scores(written, task.reference, stop_words)
            local = sum(len(entry.text) for entry in written.entries if entry.scope == "local")
            share = local / max(1, len(written.sentences()))
            yield Outcome(subject, row, scores | dated if row == system.name else scores, share)


def _tables(outcomes: list[Outcome], names: list[str], note: str) -> Iterator[Table]:
    of_systems = [each for each in outcomes if isinstance(each.row, str)]
    columns = [heading for heading, _ in MEASURES.values()]
    title = "Figure 3: All subjects"
    yield Table("figure-3", title, f"{note} {_PROTOCOL}", columns, _rows(of_systems))
    for subject in sorted({each.subject for each in outcomes}):
        own = [each for each in of_systems if each.subject == subject]
        # Nothing is left of the name that LaTeX or a spreadsheet could take for a command.
        name = " ".join(re.findall(r"[\w.-]+", names[subject]))[:60]
        title = f"Table 3: Subject {subject + 1}, {name}"
        references = counted(len(own) // len({each.row for each in own}), "reference timeline")
        yield Table(f"table-3-{subject + 1}", title, f"Over {references}.", columns, _rows(own))
    if sweep := [each for each in outcomes if isinstance(each.row, float)]:
        rows = _rows(sweep)
        for row, chi in zip(rows, CHIS, strict=True):
            share = fmean(each.local_share for each in sweep if each.row == chi)
            row.cells.append(Cell(share, "percent"))
        meaning = "Each row is a value of chi. A larger one gives local aspects more room."
        title = "Figure 4: mea-opt as chi varies"
        yield Table(SWEEP, title, meaning, [*columns[:4], "Local sentences"], rows)


def _rows(outcomes: list[Outcome]) -> list[Row]:
    scores = defaultdict(list)
    for each in outcomes:
        scores[each.row].append(each.scores)
    return [Row(str(row), [*map(Cell, mean_f1(own).values())]) for row, own in scores.items()]
