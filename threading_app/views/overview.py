"""A collection's front page: your annotation, its networks, and new runs."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from annotation.access import count_withheld, open_network, visible_gold, visible_networks
from annotation.summaries import with_counts
from incidentweave.errors import InputError
from incidentweave.incidents.systems import DEFAULT_SYSTEM, SYSTEMS
from threading_app import runs
from threading_app.forms import ParametersForm
from workspace.access import PageRequest, jobs_of, open_collection
from workspace.models import ACTIVE_STATES
from workspace.roles import Right


def overview(request: PageRequest, collection_id: int) -> HttpResponse:
    member, collection = open_collection(request.user, collection_id)
    system = SYSTEMS[DEFAULT_SYSTEM]
    form = ParametersForm(system, request.POST or None)
    if form.is_valid():
        try:
            job = runs.start_run(
                member=member,
                collection=collection,
                system=system.name,
                parameters=form.cleaned_data,
                given_relevant="given_relevant" in request.POST,
            )
            return redirect(job)
        except InputError as error:
            form.add_error(None, str(error))
    networks = list(with_counts(visible_networks(member, collection)))
    context = {
        "member": member,
        "collection": collection,
        "networks": networks,
        "own": next((each for each in networks if each.author_id == member.user_id), None),
        "gold": visible_gold(member, collection),
        "withheld": count_withheld(member, collection),
        "system": system,
        "form": form,
    }
    if member.has(Right.READ_RESULTS):
        context["jobs"] = jobs_of(member).filter(collection=collection, state__in=ACTIVE_STATES)
    template = "threading_app/overview.html" + ("#networks" if request.htmx else "")
    return render(request, template, context)


@require_POST
def delete_run(request: PageRequest, network_id: int) -> HttpResponse:
    member, network = open_network(request.user, network_id)
    runs.delete_run(member=member, network=network)
    messages.success(request, f"“{network}” is deleted.")
    return redirect(network.collection)
