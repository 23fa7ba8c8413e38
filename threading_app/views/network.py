"""One viewer for every network: a graph, beside a list of incidents or one incident's passages."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from annotation.access import open_network, visible_gold
from annotation.descriptions import described
from annotation.models import Network
from annotation.summaries import incidents_of, links_of, passages_of
from threading_app.graph import graph_of
from workspace.access import PageRequest

INCIDENTS_PER_PAGE = 20
OVERFLOW = 15  # A few more share the last page, so that most networks are drawn whole.
PASSAGES_PER_PAGE = 40
LINKS_LISTED = 30


def network(request: PageRequest, network_id: int) -> HttpResponse:
    member, network = open_network(request.user, network_id)
    context: dict[str, Any] = {
        "member": member,
        "collection": network.collection,
        "network": network,
    }
    if selected := request.GET.get("incident"):
        if not selected.isdecimal() or len(selected) > 18:
            raise Http404
        context |= _incident_panel(network, int(selected), request.GET.get("passages"))
    if not (selected and request.htmx):
        page = Paginator(incidents_of(network), INCIDENTS_PER_PAGE, orphans=OVERFLOW).get_page(
            request.GET.get("page")
        )
        context |= {
            "page": page,
            "incidents": (incidents := described(network.collection, page)),
            "graph": graph_of(incidents),
            "gold": visible_gold(member, network.collection),
        }
    template = "threading_app/network.html" + ("#panel" if request.htmx else "")
    return render(request, template, context)


def _incident_panel(network: Network, incident_id: int, page: str | None) -> dict[str, Any]:
    get_object_or_404(network.incidents, pk=incident_id)
    links = Paginator(links_of(incident_id), LINKS_LISTED).page(1)
    shown = {incident_id, *(end for link in links for end in link.ends)}
    rows = described(network.collection, incidents_of(network).filter(pk__in=shown))
    incidents = {each.pk: each for each in rows}
    incident = incidents[incident_id]
    neighbours = []
    for link in links:
        source, target = link.ends
        other = target if source == incident_id else source
        neighbours.append(
            {"incident": incidents.get(other), "is_later": other == target, "link": link}
        )
    return {
        "incident": incident,
        "passages": Paginator(passages_of(incident), PASSAGES_PER_PAGE).get_page(page),
        "neighbours": neighbours,
        "link_count": links.paginator.count,
    }
