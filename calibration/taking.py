"""A participant's way through a study. Only the server's clock counts."""

import secrets
from collections import Counter
from collections.abc import Mapping
from datetime import timedelta
from random import Random

from django.db import transaction
from django.db.models import BigIntegerField, Max, Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from calibration.conditions import require_sight_of
from calibration.models import GRACE, Condition, Participant, Reading, Study, StudyState
from incidentweave.errors import InputError
from incidentweave.studies.answers import answer_key
from incidentweave.studies.design import Cell, next_cell
from workspace.access import Visitor, memberships
from workspace.models import Member
from workspace.roles import Right
from workspace.secrets import hash_of, new_secret

# Someone who has not started by then has probably left, so their place is offered again.
PLACE_HELD_FOR = timedelta(minutes=10)
MAX_ANSWER_LENGTH = 300
KNOWS_THE_ANSWERS = "Runs the study, and can see its answers"


@transaction.atomic
def join(*, study: Study, panel_id: str = "", visitor: Visitor | None = None) -> str:
    """Returns the secret that names the participant from now on."""
    study = _locked(study)
    if study.state != StudyState.OPEN:
        raise InputError("This study is not open.")
    if panel_id and study.participants.filter(panel_id=panel_id).exists():
        raise InputError(
            "This participant id has joined already. Go on in the browser you began in."
        )
    reason = KNOWS_THE_ANSWERS if visitor and _knows_the_answers(visitor, study) else ""
    return _enrol(study, number=_next_number(study), panel_id=panel_id, excluded_because=reason)


@transaction.atomic
def start_pilot(*, member: Member, study: Study) -> str:
    member.require(Right.RUN)
    if not study.parts.exclude(questions=None).exists():
        raise InputError("a pilot needs a collection with questions")
    for condition in Condition.objects.filter(part__study=study, is_personal=True):
        require_sight_of(member, condition)
    return _enrol(study, is_pilot=True)


def finish_practice(*, participant: Participant) -> None:
    participant.has_practised = True
    participant.save(update_fields=["has_practised"])


@transaction.atomic
def current_reading(participant: Participant) -> Reading | None:
    """The one to show now, which may be newly assigned. None when there are no more."""
    study = _locked(participant.study)
    own = list(participant.readings.all())
    if own and (not own[-1].deadline or own[-1].seconds_left):
        return own[-1]
    if len(own) >= study.readings_each or not (participant.is_pilot or study.state == "open"):
        return None
    offered = Condition.objects.filter(part__study=study).exclude(part__questions=None)
    cells = {row[0]: Cell(*row) for row in offered.values_list("id", "part_id", "name")}
    had = [cells[each.condition_id] for each in own if each.condition_id in cells]
    if cell := next_cell(list(cells.values()), _readers(study, participant), had, Random()):
        return participant.readings.create(part_id=cell.collection, condition_id=cell.id)
    return None


def start_reading(*, reading: Reading) -> None:
    """A second start, from another tab, changes nothing."""
    now = timezone.now()
    deadline = now + timedelta(seconds=reading.participant.study.seconds)
    Reading.objects.filter(pk=reading.pk, started_at=None).update(started_at=now, deadline=deadline)


def save_answers(
    *,
    reading: Reading,
    answers: Mapping[int, str],
    typed_at: float,
    find_attempts: int = 0,
    seconds_away: float = 0,
    is_finished: bool = False,
) -> None:
    """Saves may come twice or out of order: the counts are totals, and the latest typing wins."""
    now = timezone.now()  # before any wait for the database
    texts = {pk: text.strip()[:MAX_ANSWER_LENGTH] for pk, text in answers.items()}
    keys = {pk: answer_key(text) for pk, text in texts.items()}
    with transaction.atomic():
        reading.refresh_from_db(from_queryset=Reading.objects.select_for_update())
        if not reading.deadline:
            return
        is_in_time = now <= reading.deadline + GRACE and not reading.finished_at
        asked = reading.part.questions.filter(pk__in=texts).values_list("pk", flat=True)
        for pk in asked if texts else ():
            answer, _ = reading.answers.get_or_create(question_id=pk)
            if typed_at < answer.typed_at or texts[pk] == answer.text:
                continue
            if is_in_time:
                answer.text, answer.key, answer.saved_at = texts[pk], keys[pk], now
            else:
                answer.late_text = texts[pk]
            answer.typed_at = typed_at
            answer.save()
        reading.find_attempts = max(reading.find_attempts, find_attempts)
        reading.seconds_away = max(reading.seconds_away, seconds_away)
        if is_finished and is_in_time:
            reading.finished_at = min(now, reading.deadline)
        reading.save()


def _enrol(study: Study, **details: object) -> str:
    secret, code = new_secret(), study.completion_code or secrets.token_hex(4).upper()
    study.participants.create(secret_hash=hash_of(secret), code=code, **details)
    return secret


def _next_number(study: Study) -> int:
    """A deleted participant's number is not given again, since downloads may hold it."""
    labelled = study.participants.filter(is_pilot=False)
    number = Coalesce("number", "id", output_field=BigIntegerField())
    highest = labelled.aggregate(highest=Max(number, default=0))["highest"]
    study.last_number = max(study.last_number, highest) + 1
    study.save(update_fields=["last_number"])
    return study.last_number


def _knows_the_answers(visitor: Visitor, study: Study) -> bool:
    """The sample's study is there to be tried, so its owner counts."""
    member = memberships(visitor).filter(project=study.project_id).first()
    return bool(member and member.has(Right.RUN) and not member.project.is_sample)


def _locked(study: Study) -> Study:
    """People who arrive at once are assigned one after another."""
    return Study.objects.select_for_update().get(pk=study.pk)


def _readers(study: Study, participant: Participant) -> Counter[int]:
    """For each condition: the readings that count, and those that still may."""
    readings = Reading.objects.filter(part__study=study)
    if participant.is_pilot:  # so that each pilot shows something new
        return Counter(
            readings.filter(participant__is_pilot=True).values_list("condition", flat=True)
        )
    now = timezone.now()
    waiting = Q(started_at=None, assigned_at__gt=now - PLACE_HELD_FOR)
    held = readings.real().filter(waiting | Q(deadline__gte=now - GRACE)) | readings.counted()
    return Counter(held.values_list("condition", flat=True))
