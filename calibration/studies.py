"""Make a study, write its questions, and open it."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from django.db import transaction

from calibration.models import ConditionKind, Part, Question, Study, StudyState, consent_to
from incidentweave.errors import InputError
from incidentweave.studies.answers import holds_answer
from incidentweave.studies.design import question_order
from workspace.access import collections_of
from workspace.collections import load_collection
from workspace.locks import lock
from workspace.models import Member
from workspace.roles import Right

MAX_PASSAGES, MAX_PARTS, MAX_QUESTIONS = 2000, 50, 50
ARTICLES = "Articles"
# These may change at any time, since they are no part of what is measured.
_NEVER_FROZEN = {"name", "completion_code"}


@transaction.atomic
def create_study(*, member: Member, collections: Iterable[int] = (), **settings: Any) -> Study:
    member.require(Right.RUN)
    settings.setdefault("consent", consent_to(member.project.subject))
    study = member.project.studies.create(**settings)
    for collection_id in collections:
        add_part(member=member, study=study, collection_id=collection_id)
    return study


@transaction.atomic
def update_study(*, member: Member, study: Study, **settings: Any) -> None:
    member.require(Right.RUN)
    lock(study)
    study.refresh_from_db()
    if {name for name in settings if settings[name] != getattr(study, name)} - _NEVER_FROZEN:
        require_draft(member, study)
    Study.objects.filter(pk=study.pk).update(**settings)
    study.refresh_from_db()


@transaction.atomic
def add_part(*, member: Member, study: Study, collection_id: int) -> Part:
    """Every part has the articles as a condition, since the others are compared with it."""
    require_draft(member, study)
    if not (collection := collections_of(member.project).filter(pk=collection_id).first()):
        raise InputError(f"this project has no collection {collection_id}")
    if study.parts.filter(collection=collection).exists():
        raise InputError(f"{collection} is in the study already")
    if study.parts.count() >= MAX_PARTS:
        raise InputError(f"a study takes at most {MAX_PARTS} collections")
    if collection.passage_count > MAX_PASSAGES:
        raise InputError(
            f"{collection} has {collection.passage_count:,} passages, and a reading takes at most "
            f"{MAX_PASSAGES:,}; the paper used ten articles"
        )
    articles = msgspec.to_builtins(load_collection(collection))
    part = study.parts.create(collection=collection, name=collection.name, articles=articles)
    part.conditions.create(kind=ConditionKind.ARTICLES, name=ARTICLES)
    return part


@transaction.atomic
def remove_part(*, member: Member, part: Part) -> None:
    require_draft(member, part.study)
    part.delete()


@transaction.atomic
def save_question(
    *,
    member: Member,
    part: Part,
    text: str,
    accepted: Sequence[str],
    passages: Sequence[str],
    question: Question | None = None,
) -> Question:
    require_draft(member, part.study)
    if not (accepted := list(dict.fromkeys(filter(None, map(str.strip, accepted))))):
        raise InputError("a question needs an accepted answer")
    if not passages:
        raise InputError("a question needs the passages that hold its answer")
    if unknown := [ref for ref in passages if ref not in part.texts]:
        raise InputError(f"unknown passage reference {unknown[0]!r}")
    if not question and part.questions.count() >= MAX_QUESTIONS:
        raise InputError(f"a collection takes at most {MAX_QUESTIONS} questions")
    question = question or Question(part=part)
    question.text, question.accepted = text, accepted
    question.passages = [ref for ref in part.texts if ref in passages]
    question.save()
    _shuffle(part)
    return question


def passages_holding(part: Part, answers: Sequence[str]) -> list[str]:
    """By the rules of grading, so "4" finds "four"."""
    return [ref for ref, text in part.texts.items() if any(holds_answer(text, x) for x in answers)]


@transaction.atomic
def remove_question(*, member: Member, question: Question) -> None:
    require_draft(member, question.part.study)
    question.delete()
    _shuffle(question.part)


def what_is_missing(study: Study) -> list[str]:
    """Why it cannot be opened yet."""
    parts = study.parts.defer("articles")
    others = [kind for kind in ConditionKind if kind != ConditionKind.ARTICLES]
    missing = [f"{part} has no questions" for part in parts.filter(questions=None)]
    missing += [
        f"{part} has no condition but the articles"
        for part in parts.exclude(conditions__kind__in=others)
    ]
    return missing if parts.exists() else ["the study has no collections"]


@transaction.atomic
def set_state(*, member: Member, study: Study, state: str) -> None:
    """Opening freezes the material. Closing turns away new readings, and can be undone."""
    member.require(Right.RUN)
    lock(study)
    study.refresh_from_db()
    if state == StudyState.DRAFT and study.participants.filter(is_pilot=False).exists():
        raise InputError("people have joined, so the study can no longer be changed")
    if state != StudyState.DRAFT and study.is_draft:
        if missing := what_is_missing(study):
            raise InputError("; ".join(missing))
        for part in study.parts.all():
            _shuffle(part)
    study.state = state
    study.save(update_fields=["state"])


def delete_study(*, member: Member, study: Study) -> None:
    member.require(Right.RUN)
    study.delete()


def require_draft(member: Member, study: Study) -> None:
    member.require(Right.RUN)
    lock(study)  # so that it is not opened between this check and the change
    if not Study.objects.filter(pk=study.pk, state=StudyState.DRAFT).exists():
        raise InputError("the study has been opened, so its material and rules are frozen")


def _shuffle(part: Part) -> None:
    place = {ref: number for number, ref in enumerate(part.texts)}
    questions = list(part.questions.order_by("id"))
    order = question_order([place[each.passages[0]] for each in questions], part.study.seed)
    for position, index in enumerate(order):
        questions[index].position = position
    Question.objects.bulk_update(questions, ["position"])
