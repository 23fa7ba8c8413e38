"""A collection's front page: your annotation, its networks, and new runs."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from annotation.access import count_withheld, open_network, visible_gold, visible_networks
from annotation.summaries import with_counts
from incidentweave.incidents.systems import DEFAULT_SYSTEM, SYSTEMS
from threading_app import runs
from threading_app.forms import RunForm
from threading_app.training import models_of
from threading_app.views.starting import SystemChoice
from workspace.access import PageRequest, jobs_of, open_collection
from workspace.models import ACTIVE_STATES
from workspace.roles import Right


def overview(request: PageRequest, collection_id: int) -> HttpResponse:
    member, collection = open_collection(request.user, collection_id)
    gold = visible_gold(member, collection)
    choice = SystemChoice(request, member, SYSTEMS, DEFAULT_SYSTEM)
    models = list(models_of(member)) if member.has(Right.RUN) else []
    form = RunForm(choice.system, models, bool(gold), choice.sent)
    if job := choice.start(runs.start_run, collection, form):
        return redirect(job)
    # Jobs are read first, or a run that ends in between would be in neither list.
    jobs = []
    if member.has(Right.READ_RESULTS):
        jobs = list(jobs_of(member).filter(collection=collection, state__in=ACTIVE_STATES))
    networks = list(with_counts(visible_networks(member, collection)))
    context = {
        "collection": collection,
        "networks": networks,
        "jobs": jobs,
        "gold": gold,
        "withheld": count_withheld(member, collection),
        "form": form,
    }
    return choice.render("threading_app/overview.html", "#networks", context)


@require_POST
def delete_run(request: PageRequest, network_id: int) -> HttpResponse:
    member, network = open_network(request.user, network_id)
    runs.delete_run(member=member, network=network)
    messages.success(request, f"“{network}” is deleted.")
    return redirect(network.collection)
