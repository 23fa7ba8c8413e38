from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from incidentweave.errors import InputError
from workspace import invitations, projects, resets
from workspace.access import PageRequest, open_project
from workspace.forms import RoleForm
from workspace.roles import SUMMARIES, Right


def people(request: PageRequest, project_id: int) -> HttpResponse:
    member = open_project(request.user, project_id)
    if request.method == "POST":
        member.require(Right.MANAGE)
    form = RoleForm(request.POST or None)
    link = None
    if form.is_valid():
        _, secret = invitations.invite(member=member, **form.cleaned_data)
        link = request.build_absolute_uri(reverse("join", args=[secret]))
    context = {
        "member": member,
        "members": projects.members_of(member),
        "invitations": invitations.open_invitations(member) if member.has(Right.MANAGE) else [],
        "resets": resets.resets_in(member),
        "roles": SUMMARIES,
        "form": form,
        "link": link,
    }
    return render(request, "workspace/people.html", context)


@require_POST
def change_member(request: PageRequest, project_id: int, member_id: int) -> HttpResponse:
    member = open_project(request.user, project_id)
    member.require(Right.MANAGE)
    form = RoleForm(request.POST)
    try:
        if "remove" in request.POST:
            projects.remove_member(member=member, other_id=member_id)
            messages.success(request, "Removed from the project. Their annotation stays.")
            if member_id == member.pk:
                return redirect("projects")
        elif form.is_valid():
            other = projects.change_role(member=member, other_id=member_id, **form.cleaned_data)
            messages.success(request, f"The role of {other.user} is now {other.role}.")
    except InputError as error:
        messages.error(request, str(error))
    return redirect("people", project_id)


@require_POST
def withdraw_invitation(request: PageRequest, project_id: int, invitation_id: int) -> HttpResponse:
    invitations.withdraw(member=open_project(request.user, project_id), invitation_id=invitation_id)
    messages.success(request, "That link no longer works.")
    return redirect("people", project_id)


def start_reset(request: PageRequest, project_id: int, member_id: int) -> HttpResponse:
    member = open_project(request.user, project_id)
    member.require(Right.MANAGE)
    if "withdraw" in request.POST:
        resets.withdraw_reset(member=member, other_id=member_id)
        messages.success(request, "That link no longer works.")
        return redirect("people", project_id)
    try:
        context = {"member": member, "account": resets.resettable(member, member_id), "link": ""}
        if request.method == "POST":
            _, secret = resets.start_reset(member=member, other_id=member_id)
            context["link"] = request.build_absolute_uri(reverse("reset_password", args=[secret]))
    except PermissionDenied as refusal:
        messages.error(request, str(refusal))
        return redirect("people", project_id)
    return render(request, "workspace/start_reset.html", context)
