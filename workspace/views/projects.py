from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render

from workspace import projects
from workspace.access import PageRequest, collections_of, jobs_of, memberships, open_project
from workspace.forms import ConfirmDeletionForm, ProjectForm, ProjectSettingsForm
from workspace.models import Job, JobState
from workspace.roles import Right

RECENT_JOBS = 6


def project_list(request: PageRequest) -> HttpResponse:
    published = Count("project__collections", filter=Q(project__collections__staged_by=None))
    members = memberships(request.user).annotate(collections=published).order_by("-project_id")
    has_sample = any(member.project.is_sample for member in members)
    return render(
        request, "workspace/projects.html", {"members": members, "has_sample": has_sample}
    )


def new_project(request: PageRequest) -> HttpResponse:
    form = ProjectForm(request.POST or None)
    if form.is_valid():
        return redirect(projects.create_project(user=request.user, **form.cleaned_data).project)
    return render(request, "workspace/new_project.html", {"form": form})


def project(request: PageRequest, project_id: int) -> HttpResponse:
    member = open_project(request.user, project_id)
    jobs = jobs_of(member) if member.has(Right.READ_RESULTS) else Job.objects.none()
    context = {
        "member": member,
        "page": Paginator(collections_of(member.project), 50).get_page(request.GET.get("page")),
        # Each import has previews, which would crowd the rest out.
        "jobs": jobs.exclude(kind="preview", state=JobState.DONE)[:RECENT_JOBS],
    }
    return render(request, "workspace/project.html", context)


def project_settings(request: PageRequest, project_id: int) -> HttpResponse:
    member = open_project(request.user, project_id)
    member.require(Right.MANAGE)
    saved = {name: getattr(member.project, name) for name in ProjectSettingsForm.base_fields}
    saved["guidelines"] = member.project.guidelines_in_force
    form = ProjectSettingsForm(request.POST or None, initial=saved)
    if form.is_valid():
        projects.update_project(member=member, **form.cleaned_data)
        messages.success(request, "The settings are saved.")
        return redirect("project_settings", project_id)
    return render(request, "workspace/project_settings.html", {"member": member, "form": form})


def delete_project(request: PageRequest, project_id: int) -> HttpResponse:
    member = open_project(request.user, project_id)
    member.require(Right.MANAGE)
    form = ConfirmDeletionForm(request.POST or None)
    if form.is_valid():
        projects.delete_project(member=member)
        messages.success(request, f"“{member.project}” is deleted.")
        return redirect("projects")
    context = {"member": member, "form": form, "doomed": member.project}
    return render(request, "workspace/delete.html", context)
