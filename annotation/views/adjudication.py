from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from annotation.access import count_withheld, visible_networks
from annotation.adjudication import gold
from annotation.adjudication.draft import take_majority
from annotation.decisions import STEPS
from annotation.models import NetworkKind
from annotation.progress import coders_on
from annotation.views.reporting import errors_as_messages
from workspace.access import PageRequest, open_collection


def adjudication(request: PageRequest, collection_id: int) -> HttpResponse:
    member, collection = open_collection(request.user, collection_id)
    if request.method == "POST":
        with errors_as_messages(request):
            take_majority(member=member, collection=collection)
        return redirect("adjudication", collection_id)
    status = gold.adjudication_status(member, collection)
    golds = visible_networks(member, collection).filter(kind=NetworkKind.GOLD)
    context = {
        "member": member,
        "collection": collection,
        "status": status,
        "queues": zip(STEPS.values(), status.steps, strict=False),
        "withheld": count_withheld(member, collection),
        "imported": golds.filter(version=None),
        "coders": coders_on(member, collection),
    }
    return render(request, "annotation/adjudication.html", context)


@require_POST
def freeze(request: PageRequest, collection_id: int) -> HttpResponse:
    member, collection = open_collection(request.user, collection_id)
    with errors_as_messages(request):
        leave_ties_out = "leave_ties_out" in request.POST
        frozen = gold.freeze(member=member, collection=collection, leave_ties_out=leave_ties_out)
        messages.success(request, f"Version {frozen.version} is now this collection's gold.")
    return redirect("adjudication", collection_id)
