"""A study's participants, and every answer and timing as a tidy table."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Sum

from calibration.grading import Marker, answers_of_grade, grades_of
from calibration.models import Answer, Participant, Reading, Study
from incidentweave.formats.sheets import Sheet, Value, encode_csv
from workspace.models import Member
from workspace.roles import Right

COLUMNS = [
    "participant", "panel_id", "completion_code", "excluded_because", "reading", "counted",
    "collection", "condition", "kind", "target", "similarity", "assigned_at", "started_at",
    "deadline", "finished_at", "find_attempts", "seconds_away", "question_position", "question",
    "answer", "seconds_to_answer", "correct", "late_answer",
]  # fmt: skip


def participants_of(study: Study) -> QuerySet[Participant]:
    return (
        study.participants.filter(is_pilot=False)
        .annotate(
            started=Count("readings", filter=Q(readings__started_at__isnull=False)),
            has_late_answers=Exists(
                Reading.objects.filter(participant=OuterRef("pk"), answers__late_text__gt="")
            ),
            find_attempts=Sum("readings__find_attempts"),
            seconds_away=Sum("readings__seconds_away"),
        )
        .order_by("id")
    )


def exclude(*, member: Member, participant: Participant, reason: str) -> None:
    """With no reason, they count again."""
    member.require(Right.RUN)
    participant.excluded_because = reason.strip()
    participant.save(update_fields=["excluded_because"])


def delete_participant(*, member: Member, participant: Participant) -> None:
    """A verdict holds a spelling of its answer, so it goes if only they wrote that."""
    member.require(Right.RUN)
    study = participant.study
    with transaction.atomic():
        participant.delete()
        grades_of(study).exclude(Exists(answers_of_grade())).delete()


def answers_csv(study: Study) -> bytes:
    """A row for each question of each reading that was started, pilots aside."""
    return encode_csv(Sheet(COLUMNS, [[*map(_cell, row)] for row in _rows(study)]))


def _rows(study: Study) -> Iterator[list[object]]:
    marker = Marker(study)
    readings = Reading.objects.filter(part__study=study, participant__is_pilot=False)
    counted = set(readings.counted().values_list("pk", flat=True))
    answers = {
        (a.reading_id, a.question_id): a for a in Answer.objects.filter(reading__in=readings)
    }
    started = readings.exclude(started_at=None).select_related("participant", "part", "condition")
    numbers: Counter[int] = Counter()
    for reading in started.defer("part__articles", "condition__content").order_by(
        "participant", "id"
    ):
        who, shown = reading.participant, reading.condition
        numbers[who.pk] += 1
        about = [
            str(who), who.panel_id, who.code, who.excluded_because, numbers[who.pk],
            reading.pk in counted, reading.part.name, shown.name, shown.kind, shown.target,
            shown.similarity, reading.assigned_at, reading.started_at, reading.deadline,
            reading.finished_at, reading.find_attempts, reading.seconds_away,
        ]  # fmt: skip
        for question in (q for q in marker.questions.values() if q.part_id == reading.part_id):
            answer = answers.get((reading.pk, question.pk), Answer())
            taken = answer.saved_at and reading.started_at and answer.saved_at - reading.started_at
            yield [
                *about, question.position + 1, question.text, answer.text,
                taken and round(taken.total_seconds(), 1),
                marker.verdict(question.pk, answer.key), answer.late_text,
            ]  # fmt: skip


def _cell(value: Any) -> Value:
    if isinstance(value, datetime):
        return value.isoformat(timespec="milliseconds")
    return int(value) if isinstance(value, bool) else value
