"""A collection's storylines and references, and the forms that start new ones."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import capfirst
from django.views.decorators.http import require_POST

from incidentweave.errors import InputError
from incidentweave.storylines.systems import DEFAULT_SYSTEM, SYSTEMS
from threading_app.forms import ParametersForm
from threading_app.models import StorylineKind
from threading_app.storylines import runs
from threading_app.storylines.access import open_storyline, visible_storylines
from threading_app.storylines.forms import LengthForm
from workspace.access import PageRequest, jobs_of, open_collection
from workspace.models import ACTIVE_STATES
from workspace.roles import Right


def storylines(request: PageRequest, collection_id: int) -> HttpResponse:
    member, collection = open_collection(request.user, collection_id)
    sent = request.POST if request.method == "POST" else None
    system = SYSTEMS.get((sent or request.GET).get("system", ""), SYSTEMS[DEFAULT_SYSTEM])
    form, parameters = LengthForm(sent), ParametersForm(system, sent)
    if form.is_bound:
        member.require(Right.RUN)
    if form.is_valid() and parameters.is_valid():
        try:
            job = runs.start_storyline(
                member=member,
                collection=collection,
                system=system.name,
                parameters=parameters.cleaned_data,
                **form.cleaned_data,
            )
            return redirect(job)
        except InputError as error:
            form.add_error(None, capfirst(str(error)))
    visible = visible_storylines(member, collection)
    context = {
        "member": member,
        "collection": collection,
        "is_storylines": True,
        "runs": visible.filter(kind=StorylineKind.RUN).reverse(),
        "references": visible.exclude(kind=StorylineKind.RUN),
        "undated": collection.entries.filter(document__published_on=None).count(),
        "system": system,
        "systems": SYSTEMS,
        "form": form,
        "parameters": parameters,
    }
    if member.has(Right.READ_RESULTS):
        active = jobs_of(member).filter(collection=collection, state__in=ACTIVE_STATES)
        context["jobs"] = active.filter(kind=runs.STORYLINE.name)
    fragment = ("#options" if "system" in request.GET else "#runs") if request.htmx else ""
    return render(request, f"threading_app/storylines/list.html{fragment}", context)


@require_POST
def delete_storyline(request: PageRequest, storyline_id: int) -> HttpResponse:
    member, storyline = open_storyline(request.user, storyline_id)
    runs.delete_storyline(member=member, storyline=storyline)
    messages.success(request, f"“{storyline}” is deleted.")
    return redirect("storylines", storyline.collection_id)
