from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from annotation.assignments import assign, withdraw_assignment
from annotation.forms import AssignForm
from annotation.progress import team_progress
from annotation.views.reporting import errors_on
from incidentweave.text.phrasing import counted
from workspace.access import PageRequest, open_project
from workspace.roles import Right


def team(request: PageRequest, project_id: int) -> HttpResponse:
    member = open_project(request.user, project_id)
    if request.method == "POST":
        member.require(Right.MANAGE)
    form = AssignForm(member, request.POST or None)
    if form.is_valid():
        with errors_on(form):
            added = assign(member=member, **form.cleaned_data)
            made = f"Made {counted(len(added), 'assignment')}."
            messages.success(request, made if added else "These have that many people already.")
            return redirect("team", project_id)
    context = {"member": member, "people": team_progress(member), "form": form}
    return render(request, "annotation/team.html", context)


@require_POST
def withdraw(request: PageRequest, project_id: int, assignment_id: int) -> HttpResponse:
    withdraw_assignment(member=open_project(request.user, project_id), assignment_id=assignment_id)
    messages.success(request, "The assignment is withdrawn. Any work on it stays.")
    return redirect("team", project_id)
