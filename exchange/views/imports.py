"""Choose files, see how they will be read, and import them."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from exchange.imports import start_import
from exchange.previews import can_import, continue_preview, start_preview
from exchange.serializers import (
    ChoicesSerializer,
    ImportSerializer,
    as_choices,
    as_upload,
    checked,
)
from incidentweave.errors import InputError
from incidentweave.formats.json_file import MAX_BYTES
from workspace.access import PageRequest, open_job, open_project
from workspace.roles import Right


def upload(request: PageRequest, project_id: int) -> HttpResponse:
    member = open_project(request.user, project_id)
    member.require(Right.MANAGE)
    context: dict[str, object] = {"member": member, "max_bytes": MAX_BYTES}
    if request.method == "POST":
        start = start_preview if "preview" in request.POST else start_import
        data = request.POST.copy()
        data.update(request.FILES)  # type: ignore[arg-type]
        data.setlist("files", [file for file in data.getlist("files") if file])
        try:
            return redirect(start(member=member, **as_upload(checked(ImportSerializer, data))))
        except InputError as error:
            context["error"] = error
    return render(request, "exchange/upload.html", context)


@require_POST
def after_preview(request: PageRequest, job_id: int) -> HttpResponse:
    member, job = open_job(request.user, job_id)
    try:
        choices = as_choices(checked(ChoicesSerializer, request.POST))
        importing = "import" in request.POST and can_import(job, choices)
        return redirect(
            continue_preview(member=member, job=job, choices=choices, importing=importing)
        )
    except InputError as error:
        messages.error(request, f"Nothing was imported: {error}.")
        return redirect(job)
