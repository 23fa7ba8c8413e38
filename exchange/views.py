from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from exchange.imports import start_import
from exchange.sample import create_sample
from incidentweave.errors import InputError
from incidentweave.formats.json_file import MAX_BYTES
from workspace.access import PageRequest, open_project
from workspace.invitations import find_invitation
from workspace.roles import Right
from workspace.views.accounts import accept_invitation


@login_not_required
def set_up(request: HttpRequest, secret: str) -> HttpResponse:
    """The first account starts with the sample."""
    invitation = find_invitation(secret, to_project=False)
    return accept_invitation(request, invitation, lambda user: redirect(create_sample(user=user)))


@require_POST
def add_sample(request: PageRequest) -> HttpResponse:
    return redirect(create_sample(user=request.user))


def upload(request: PageRequest, project_id: int) -> HttpResponse:
    member = open_project(request.user, project_id)
    member.require(Right.MANAGE)
    context: dict[str, object] = {"member": member, "max_bytes": MAX_BYTES}
    if request.method == "POST":
        try:
            return redirect(start_import(member=member, files=request.FILES.getlist("files")))
        except InputError as error:
            context["error"] = error
    return render(request, "exchange/upload.html", context)
