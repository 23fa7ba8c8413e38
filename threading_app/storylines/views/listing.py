"""A collection's storylines and references, and the forms that start new ones."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from incidentweave.storylines.systems import DEFAULT_SYSTEM, SYSTEMS
from threading_app.models import StorylineKind
from threading_app.storylines import runs
from threading_app.storylines.access import open_storyline, visible_storylines
from threading_app.storylines.forms import LengthForm
from threading_app.views.starting import SystemChoice
from workspace.access import PageRequest, jobs_of, open_collection
from workspace.models import ACTIVE_STATES
from workspace.roles import Right


def storylines(request: PageRequest, collection_id: int) -> HttpResponse:
    member, collection = open_collection(request.user, collection_id)
    choice = SystemChoice(request, member, SYSTEMS, DEFAULT_SYSTEM)
    form = LengthForm(choice.sent)
    if job := choice.start(runs.start_storyline, collection, form):
        return redirect(job)
    # Jobs are read first, or one that ends in between would be in neither list.
    jobs = []
    if member.has(Right.READ_RESULTS):
        active = jobs_of(member).filter(collection=collection, state__in=ACTIVE_STATES)
        jobs = list(active.filter(kind=runs.STORYLINE.name))
    visible = visible_storylines(member, collection)
    context = {
        "collection": collection,
        "runs": visible.filter(kind=StorylineKind.RUN).reverse(),
        "references": visible.exclude(kind=StorylineKind.RUN),
        "undated": collection.entries.filter(document__published_on=None).count(),
        "jobs": jobs,
        "form": form,
    }
    return choice.render("threading_app/storylines/list.html", "#runs", context)


@require_POST
def delete_storyline(request: PageRequest, storyline_id: int) -> HttpResponse:
    member, storyline = open_storyline(request.user, storyline_id)
    runs.delete_storyline(member=member, storyline=storyline)
    messages.success(request, f"“{storyline}” is deleted.")
    return redirect("storylines", storyline.collection_id)
