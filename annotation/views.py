from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from annotation.access import unblind
from annotation.agreement import agreement_report
from incidentweave.network import LINK_TYPES, WEAK
from workspace.access import PageRequest, open_collection
from workspace.roles import Right

STEP_TEMPLATES = {1: "annotation/judge.html", 2: "annotation/group.html", 3: "annotation/link.html"}


def step(request: PageRequest, collection_id: int, number: int) -> HttpResponse:
    member, collection = open_collection(request.user, collection_id)
    member.require(Right.ANNOTATE)
    if number not in STEP_TEMPLATES:
        raise Http404
    context = {
        "member": member,
        "collection": collection,
        "step": number,
        "strong_types": [link_type for link_type in LINK_TYPES if link_type != WEAK],
    }
    return render(request, STEP_TEMPLATES[number], context)


def agreement(request: PageRequest, collection_id: int) -> HttpResponse:
    member, collection = open_collection(request.user, collection_id)
    report = agreement_report(member, collection)
    context = {"member": member, "collection": collection, "report": report}
    return render(request, "annotation/agreement.html", context)


@require_POST
def show_others(request: PageRequest, collection_id: int) -> HttpResponse:
    member, collection = open_collection(request.user, collection_id)
    unblind(member=member, collection=collection)
    return redirect(collection)
