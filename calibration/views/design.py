"""The researcher's pages for making a study."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotation.views.reporting import errors_as_messages
from calibration import conditions, studies, taking
from calibration.access import open_part, open_study, studies_of
from calibration.forms import DegradeForm, NewStudyForm, SettingsForm
from calibration.models import Part, StudyState
from calibration.results import in_table_order
from calibration.views.posting import posted_id
from calibration.views.taking import shown
from workspace.access import PageRequest, collections_of, open_project
from workspace.forms import ConfirmDeletionForm


def all_studies(request: PageRequest, project_id: int) -> HttpResponse:
    member = open_project(request.user, project_id)
    joined = Count("participants", filter=Q(participants__is_pilot=False))
    listed = studies_of(member).annotate(joined=joined).order_by("-id")
    offered = list(collections_of(member.project).filter(passage_count__lte=studies.MAX_PASSAGES))
    form = NewStudyForm(offered, request.POST or None)
    if form.is_valid():
        with errors_as_messages(request):
            return redirect(studies.create_study(member=member, **form.cleaned_data))
    context = {"member": member, "studies": listed, "form": form, "offered": offered}
    return render(request, "calibration/studies.html", context)


def study(request: PageRequest, study_id: int) -> HttpResponse:
    member, study = open_study(request.user, study_id)
    action = request.POST.get("action")
    settings = SettingsForm(request.POST if action == "settings" else None, instance=study)
    degrading = DegradeForm(request.POST if action == "degrade" else None)
    with errors_as_messages(request):
        if settings.is_valid():
            studies.update_study(member=member, study=study, **settings.cleaned_data)
        elif degrading.is_valid():
            for part in study.parts.all():
                with errors_as_messages(request):
                    conditions.add_degraded(member=member, part=part, **degrading.cleaned_data)
        elif action == "add":
            studies.add_part(member=member, study=study, collection_id=posted_id(request, "id"))
        elif action == "pilot":
            return redirect("take_study", taking.start_pilot(member=member, study=study))
        elif action in StudyState.values:
            studies.set_state(member=member, study=study, state=action)
    if action and not (settings.errors or degrading.errors):
        return redirect(study)
    parts = list(study.parts.prefetch_related("questions", "conditions"))
    offers = conditions.offers_for(member, parts) if study.is_draft else {}
    others = collections_of(member.project).filter(passage_count__lte=studies.MAX_PASSAGES)
    context = {
        "member": member,
        "study": study,
        "parts": [_about(part) | offers.get(part, {}) for part in parts],
        "others": others.exclude(pk__in=[part.collection_id or 0 for part in parts]),
        "settings": settings,
        "degrading": degrading,
        "missing": studies.what_is_missing(study),
        "link": request.build_absolute_uri(study.link),
        "has_participants": study.participants.filter(is_pilot=False).exists(),
    }
    return render(request, "calibration/study.html", context)


def _about(part: Part) -> dict[str, Any]:
    questions = list(part.questions.all())
    return {
        "part": part,
        "questions": len(questions),
        "conditions": [
            (each, conditions.upper_bound(each, questions), conditions.missed_its_target(each))
            for each in sorted(part.conditions.all(), key=in_table_order)
        ],
    }


@require_POST
def change_part(request: PageRequest, part_id: int) -> HttpResponse:
    member, part = open_part(request.user, part_id)
    with errors_as_messages(request):
        if "network" in request.POST:
            conditions.add_network(
                member=member, part=part, network_id=posted_id(request, "network")
            )
        elif "storyline" in request.POST:
            chosen = posted_id(request, "storyline")
            conditions.add_storyline(member=member, part=part, storyline_id=chosen)
        elif "remove_condition" in request.POST:
            condition = get_object_or_404(
                part.conditions, pk=posted_id(request, "remove_condition")
            )
            conditions.remove_condition(member=member, condition=condition)
        elif "remove_question" in request.POST:
            question = get_object_or_404(part.questions, pk=posted_id(request, "remove_question"))
            studies.remove_question(member=member, question=question)
            return redirect(part)
        elif "remove" in request.POST:
            studies.remove_part(member=member, part=part)
    return redirect(part.study)


def preview(request: PageRequest, part_id: int, condition_id: int) -> HttpResponse:
    member, part = open_part(request.user, part_id)
    condition = get_object_or_404(part.conditions, pk=condition_id)
    conditions.require_sight_of(member, condition)
    context = {"study": part.study, "condition": condition, "questions": part.questions.all()}
    return render(request, "calibration/preview.html", context | shown(condition.material))


def delete(request: PageRequest, study_id: int) -> HttpResponse:
    member, study = open_study(request.user, study_id)
    form = ConfirmDeletionForm(request.POST or None)
    if form.is_valid():
        studies.delete_study(member=member, study=study)
        messages.success(request, f"“{study}” is deleted.")
        return redirect("studies", member.project_id)
    return render(
        request, "calibration/delete.html", {"member": member, "form": form, "study": study}
    )
