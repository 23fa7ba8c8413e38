"""A study's Table 3, its break-even, and the project's own runs set against that."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from calibration.conditions import upper_bound
from calibration.grading import Marker
from calibration.models import Answer, Condition, ConditionKind, Part, Reading, Study
from incidentweave.measures import break_even as statistics
from incidentweave.measures.averages import average
from threading_app.results import project_results
from workspace.models import Member


class Cell(NamedTuple):
    condition: Condition
    readings: int
    correct: float | None  # the mean
    upper_bound: int
    questions: int
    verdict: statistics.Verdict | None


class PlacedRun(NamedTuple):
    name: str
    collections: int
    similarity: float
    verdict: str


@dataclass(frozen=True)
class Results:
    """While answers wait for a grade, nothing is scored: counting them as wrong would mislead."""

    ungraded: int
    participants: int
    readings: int
    table: dict[Part, list[Cell]]
    break_even: statistics.BreakEven


def results_of(study: Study) -> Results:
    marker = Marker(study)
    ungraded = len(marker.queue())
    readings = Reading.objects.filter(part__study=study).counted()
    answers = Answer.objects.filter(reading__in=readings).values_list("reading", "question", "key")
    correct = Counter(pk for pk, question, key in answers if marker.verdict(question, key))
    by_condition = defaultdict(list)
    for reading in readings:
        by_condition[reading.condition_id].append(reading)
    table, observed = {}, []
    for part in study.parts.prefetch_related("conditions", "questions"):
        questions = list(part.questions.all())
        cells: list[Cell] = []
        for condition in sorted(part.conditions.all(), key=in_table_order):
            own = by_condition[condition.pk]
            mean = fmean(correct[each.pk] for each in own) if own and not ungraded else None
            reference = cells[0].correct if cells else None
            verdict = None
            if mean is not None and reference is not None:
                verdict = statistics.against_articles(mean, reference)
            bound = upper_bound(condition, questions)
            cells.append(Cell(condition, len(own), mean, bound, len(questions), verdict))
            if condition.similarity is not None or condition.kind == ConditionKind.ARTICLES:
                observed += [
                    statistics.Reading(
                        r.participant_id,
                        part.pk,
                        condition.similarity,
                        correct[r.pk],
                        len(questions),
                    )
                    for r in own
                ]
        table[part] = cells
    waiting = statistics.BreakEven(None, None, "Some answers have yet to be graded.")
    return Results(
        ungraded=ungraded,
        participants=len({each.participant_id for each in readings}),
        readings=len(readings),
        table=table,
        break_even=waiting if ungraded else statistics.break_even(observed),
    )


def placed_runs(member: Member, estimate: statistics.Estimate | None) -> list[PlacedRun]:
    """Each system and setting by its mean SQ_Sim, on collections that it was not trained on."""
    placed = []
    for results in project_results(member, "incident"):
        for column, (system, settings) in enumerate(results.columns):
            runs = [each for row in results.rows.values() if (each := row[column])]
            values = [run.comparison.scores.sq_sim for run in runs if not run.seen_in_training]
            if (similarity := average(values)) is not None:
                given = "step 1 given" * results.given_relevant
                name = ", ".join(filter(None, [system, settings, given]))
                count = len(values) - values.count(None)
                placed.append(PlacedRun(name, count, similarity, _verdict(similarity, estimate)))
    return sorted(placed, key=lambda run: -run.similarity)


def _verdict(similarity: float, estimate: statistics.Estimate | None) -> str:
    if estimate and similarity > estimate.high:
        return "Good enough"
    if estimate and similarity < estimate.low:
        return "Not good enough"
    return "Too close to call" if estimate else "Unknown"


def in_table_order(condition: Condition) -> tuple[bool, float]:
    return condition.kind != ConditionKind.ARTICLES, condition.similarity or 2
