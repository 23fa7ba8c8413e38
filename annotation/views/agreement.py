"""Agreement, and the disagreements behind each figure."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from annotation.access import count_withheld, unblind
from annotation.agreement import (
    PAPERS_KAPPA,
    AgreementReport,
    agreement_report,
    project_report,
)
from annotation.decisions import STEPS
from annotation.disagreements import Disputes
from annotation.views.reporting import errors_as_messages
from workspace.access import PageRequest, open_collection, open_project
from workspace.roles import Right

DISPUTES_ON_A_PAGE = 25


def agreement(request: PageRequest, collection_id: int) -> HttpResponse:
    member, collection = open_collection(request.user, collection_id)
    scope = _scope(request)
    report = agreement_report(member, collection, assisted=scope["assisted"])
    context = {
        "member": member,
        "collection": collection,
        "withheld": count_withheld(member, collection),
    }
    return render(request, "annotation/agreement.html", context | _figures(report, scope))


def project_agreement(request: PageRequest, project_id: int) -> HttpResponse:
    member = open_project(request.user, project_id)
    scope = _scope(request)
    report = project_report(member, assisted=scope["assisted"])
    parts = [(part, part.steps[scope["step"] - 1]) for part in report.parts]
    context = {"member": member, "parts": parts}
    return render(request, "annotation/project_agreement.html", context | _figures(report, scope))


def disagreements(request: PageRequest, collection_id: int) -> HttpResponse:
    member, collection = open_collection(request.user, collection_id)
    member.require(Right.REVIEW)
    scope = _scope(request)
    withheld = count_withheld(member, collection)
    context = {"member": member, "collection": collection, "withheld": withheld, "titles": STEPS}
    if not withheld:
        with errors_as_messages(request):
            disputes = Disputes(member, collection, **scope)
            page = Paginator(disputes.found, DISPUTES_ON_A_PAGE).get_page(request.GET.get("page"))
            context |= {"disputes": disputes, "page": page, "shown": disputes.described(page)}
    return render(request, "annotation/disagreements.html", context | {"scope": scope})


def project_disagreements(request: PageRequest, project_id: int) -> HttpResponse:
    """Others' work is opened one collection at a time, so this only says where to look."""
    member = open_project(request.user, project_id)
    scope = _scope(request)
    rows = [
        (part.collection, pair)
        for part in project_report(member, assisted=scope["assisted"]).parts
        for pair in part.steps[scope["step"] - 1].cohen
        if pair.differing
        and (
            not scope["coders"] or {pair.first.identity, pair.second.identity} <= {*scope["coders"]}
        )
    ]
    rows.sort(key=lambda row: -row[1].differing)
    context = {"member": member, "rows": rows, "scope": scope, "titles": STEPS}
    return render(request, "annotation/project_disagreements.html", context)


@require_POST
def show_others(request: PageRequest, collection_id: int) -> HttpResponse:
    member, collection = open_collection(request.user, collection_id)
    unblind(member=member, collection=collection)
    back = request.POST.get("next", "")
    is_here = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if is_here else collection)


def _scope(request: PageRequest) -> dict[str, Any]:
    return {
        "step": next((step for step in STEPS if str(step) == request.GET.get("step")), 1),
        "coders": request.GET.getlist("coders"),
        "assisted": request.GET.get("assisted") == "true",
        "names": request.GET.get("names") == "true",
    }


def _figures(report: AgreementReport, scope: dict[str, Any]) -> dict[str, Any]:
    """`heat_map` is the lower triangle: each coder but the first, with the pairs before them."""
    shown = report.steps[scope["step"] - 1]
    heat_map = [
        (coder, [pair for pair in shown.cohen if pair.second is coder])
        for coder in report.coders[1:]
    ]
    return {
        "report": report,
        "shown": shown,
        "heat_map": heat_map,
        "scope": scope,
        "papers_kappa": PAPERS_KAPPA,
    }
