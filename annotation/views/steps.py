"""The three steps and the board, for one's own network and for the draft of the gold."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from annotation.access import count_withheld, own_network
from annotation.adjudication.draft import find_draft
from annotation.assisted import start_assisted
from annotation.decisions import STEPS
from annotation.forms import RunChoiceForm
from annotation.progress import set_finished, task_on
from annotation.views.reporting import errors_as_messages
from incidentweave.network import LINK_TYPES, WEAK
from workspace.access import PageRequest, open_collection
from workspace.models import Collection, Member
from workspace.roles import Right

_PAGES = {1: "judge", 2: "group", 3: "link", None: "board"}


def step(request: PageRequest, collection_id: int, number: int | None = None) -> HttpResponse:
    member, collection = open_collection(request.user, collection_id)
    member.require(Right.ANNOTATE)
    network = own_network(member, collection)
    if not network and task_on(member, collection).waiting_run:
        return redirect(collection)  # They were asked to correct a run, which starts there.
    mode = "assisted" if network and network.is_assisted else "blind"
    return _workroom(request, member, collection, number, mode)


def draft_step(request: PageRequest, collection_id: int, number: int | None = None) -> HttpResponse:
    member, collection = open_collection(request.user, collection_id)
    member.require(Right.REVIEW)
    if count_withheld(member, collection) or not find_draft(collection):
        return redirect("adjudication", collection_id)
    return _workroom(request, member, collection, number, "draft")


def resume(request: PageRequest, collection_id: int) -> HttpResponse:
    member, collection = open_collection(request.user, collection_id)
    member.require(Right.ANNOTATE)
    return redirect(task_on(member, collection).url)


@require_POST
def correct_run(request: PageRequest, collection_id: int) -> HttpResponse:
    member, collection = open_collection(request.user, collection_id)
    form = RunChoiceForm(request.POST)
    if not form.is_valid():
        raise Http404
    with errors_as_messages(request):
        start_assisted(member=member, collection=collection, run_id=form.cleaned_data["run"])
    return redirect("step", collection_id, 1)


@require_POST
def finish(request: PageRequest, collection_id: int) -> HttpResponse:
    member, collection = open_collection(request.user, collection_id)
    finished = "reopen" not in request.POST
    set_finished(member=member, collection=collection, finished=finished)
    return redirect(member.project if finished else collection)


def _workroom(
    request: PageRequest, member: Member, collection: Collection, number: int | None, mode: str
) -> HttpResponse:
    if number not in _PAGES:
        raise Http404

    def url(name: str, *args: int) -> str:
        return reverse(f"draft_{name}" if mode == "draft" else name, args=[collection.pk, *args])

    context = {
        "member": member,
        "collection": collection,
        "step": number,
        "page": _PAGES[number],
        "mode": mode,
        "steps": {n: {"title": title, "url": url("step", n)} for n, title in STEPS.items()},
        "urls": {name: url(name) for name in ("board", "workbench", "decisions")},
        "is_ranked": member.project.ranks_candidates and mode != "draft",
        "strong_types": [link_type for link_type in LINK_TYPES if link_type != WEAK],
    }
    return render(request, f"annotation/{_PAGES[number]}.html", context)
