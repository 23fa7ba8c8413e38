"""A collection's front page: your annotation, its networks, and new runs."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import capfirst
from django.views.decorators.http import require_POST

from annotation.access import count_withheld, open_network, visible_gold, visible_networks
from annotation.summaries import with_counts
from incidentweave.errors import InputError
from incidentweave.incidents.systems import DEFAULT_SYSTEM, SYSTEMS
from threading_app import runs
from threading_app.forms import ParametersForm, RunForm
from threading_app.training import models_of
from workspace.access import PageRequest, jobs_of, open_collection
from workspace.models import ACTIVE_STATES
from workspace.roles import Right


def overview(request: PageRequest, collection_id: int) -> HttpResponse:
    member, collection = open_collection(request.user, collection_id)
    gold = visible_gold(member, collection)
    sent = request.POST if request.method == "POST" else None
    system = SYSTEMS.get((sent or request.GET).get("system", ""), SYSTEMS[DEFAULT_SYSTEM])
    models = list(models_of(member)) if member.has(Right.RUN) else []
    form, parameters = RunForm(system, models, bool(gold), sent), ParametersForm(system, sent)
    if form.is_bound:
        member.require(Right.RUN)
    if form.is_valid() and parameters.is_valid():
        try:
            job = runs.start_run(
                member=member,
                collection=collection,
                system=system.name,
                parameters=parameters.cleaned_data,
                **form.cleaned_data,
            )
            return redirect(job)
        except InputError as error:
            form.add_error(None, capfirst(str(error)))
    # Jobs are read first, or a run that ends in between would be in neither list.
    jobs = []
    if member.has(Right.READ_RESULTS):
        jobs = list(jobs_of(member).filter(collection=collection, state__in=ACTIVE_STATES))
    networks = list(with_counts(visible_networks(member, collection)))
    context = {
        "member": member,
        "collection": collection,
        "networks": networks,
        "jobs": jobs,
        "gold": gold,
        "withheld": count_withheld(member, collection),
        "system": system,
        "systems": SYSTEMS,
        "form": form,
        "parameters": parameters,
    }
    fragment = ("#options" if "system" in request.GET else "#networks") if request.htmx else ""
    return render(request, f"threading_app/overview.html{fragment}", context)


@require_POST
def delete_run(request: PageRequest, network_id: int) -> HttpResponse:
    member, network = open_network(request.user, network_id)
    runs.delete_run(member=member, network=network)
    messages.success(request, f"“{network}” is deleted.")
    return redirect(network.collection)
