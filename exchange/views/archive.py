"""Download a project's archive, restore one, and hand its people's work over."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from annotation.views.reporting import errors_as_messages
from exchange.archive import people
from exchange.archive.manifest import MAX_BYTES
from exchange.archive.restoring import start_restore
from exchange.archive.writing import archive_download, still_blind_to
from exchange.serializers import FileSerializer, HeirSerializer, checked
from incidentweave.errors import InputError
from workspace.access import PageRequest, open_project
from workspace.projects import members_of
from workspace.roles import Right


def archive(request: PageRequest, project_id: int) -> HttpResponseBase:
    member = open_project(request.user, project_id)
    member.require(Right.MANAGE)
    if request.method == "POST":
        with errors_as_messages(request):
            return archive_download(member=member)
    context = {
        "member": member,
        "still_blind_to": still_blind_to(member),
        "stand_ins": people.stand_ins(member),
        "heirs": members_of(member).filter(user__is_active=True),
    }
    return render(request, "exchange/archive.html", context)


def restore(request: PageRequest) -> HttpResponse:
    context: dict[str, object] = {"max_bytes": MAX_BYTES}
    if request.method == "POST":
        try:
            upload = checked(FileSerializer, request.FILES)
            return redirect(start_restore(user=request.user, **upload))
        except InputError as error:
            context["error"] = error
    return render(request, "exchange/restore.html", context)


@require_POST
def hand_over(request: PageRequest, project_id: int) -> HttpResponse:
    member = open_project(request.user, project_id)
    member.require(Right.MANAGE)
    try:
        people.hand_over(member=member, **checked(HeirSerializer, request.POST))
        messages.success(request, "The work is handed over.")
    except InputError as error:
        messages.error(request, f"Nothing was handed over: {error}.")
    return redirect("archive", project_id)
