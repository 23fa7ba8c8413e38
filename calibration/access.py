"""Studies hold accepted answers and participants' ids, so they need the right to start runs."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from calibration.models import Part, Study
from workspace.access import Visitor, open_project
from workspace.models import Member
from workspace.roles import Right


def studies_of(member: Member) -> QuerySet[Study]:
    member.require(Right.RUN)
    return member.project.studies.all()


def open_study(user: Visitor, study_id: int) -> tuple[Member, Study]:
    study = get_object_or_404(Study, pk=study_id)
    member = open_project(user, study.project_id)
    member.require(Right.RUN)
    return member, study


def open_part(user: Visitor, part_id: int) -> tuple[Member, Part]:
    part = get_object_or_404(Part, pk=part_id)
    member, part.study = open_study(user, part.study_id)
    return member, part
