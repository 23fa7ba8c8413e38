"""Answers that match an accepted one are right. A person grades the rest, blind to condition."""

from collections import Counter, defaultdict
from typing import NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery

from calibration.models import Answer, Grade, Question, Reading, Study
from incidentweave.errors import InputError
from incidentweave.studies.answers import answer_key
from workspace.models import Member
from workspace.roles import Right


class Ungraded(NamedTuple):
    question: Question
    key: str
    spellings: Counter[str]


class Marker:
    """A study's verdicts, loaded once."""

    def __init__(self, study: Study) -> None:
        self.study = study
        self.questions = Question.objects.filter(part__study=study).in_bulk()
        self._verdicts = {(g.question_id, g.key): g.is_correct for g in grades_of(study)}
        for question in self.questions.values():
            self._verdicts[question.pk, ""] = False
            self._verdicts |= {(question.pk, answer_key(text)): True for text in question.accepted}

    def verdict(self, question_id: int, key: str) -> bool | None:
        return self._verdicts.get((question_id, key))

    def queue(self) -> list[Ungraded]:
        """By question and then by spelling, so the order says nothing of who answered."""
        readings = Reading.objects.filter(part__study=self.study).counted()
        groups: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
        for pk, key, text in Answer.objects.filter(reading__in=readings).values_list(
            "question_id", "key", "text"
        ):
            if self.verdict(pk, key) is None:
                groups[pk, key][text] += 1
        return [Ungraded(self.questions[pk], key, groups[pk, key]) for pk, key in sorted(groups)]


def grades_of(study: Study) -> QuerySet[Grade]:
    """The latest first."""
    return Grade.objects.filter(question__part__study=study).order_by("-graded_at", "-id")


def grades_with_spellings(study: Study) -> QuerySet[Grade]:
    spelling = Subquery(answers_of_grade().order_by("id").values("text")[:1])
    return grades_of(study).select_related("question").annotate(spelling=spelling)


def answers_of_grade() -> QuerySet[Answer]:
    """A subquery, for use on grades."""
    return Answer.objects.filter(question=OuterRef("question"), key=OuterRef("key"))


def grade(*, member: Member, study: Study, question_id: int, key: str, is_correct: bool) -> None:
    """It holds for later answers with this key too, and replaces an earlier verdict."""
    member.require(Right.RUN)
    if not Answer.objects.filter(question__part__study=study, question=question_id, key=key):
        raise InputError("nobody gave this answer")
    Grade.objects.update_or_create(
        question_id=question_id, key=key, defaults={"is_correct": is_correct}
    )
