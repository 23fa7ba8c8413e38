from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from annotation.access import count_withheld, visible_gold, visible_networks
from incidentweave.measures.comparison import MEASURES, Comparison
from threading_app.comparisons import compare_networks
from threading_app.forms import ComparisonForm
from workspace.access import PageRequest, open_collection


def comparison(request: PageRequest, collection_id: int) -> HttpResponse:
    member, collection = open_collection(request.user, collection_id)
    networks = visible_networks(member, collection)
    context: dict[str, Any] = {
        "member": member,
        "collection": collection,
        "withheld": count_withheld(member, collection),
    }
    reference = visible_gold(member, collection) or networks.first()
    if reference and (newest := networks.exclude(pk=reference.pk).last()):
        defaults = {"reference": reference.pk, "network": newest.pk, "level": "incident"}
        context["form"] = form = ComparisonForm(networks, defaults | request.GET.dict())
        if form.is_valid():
            report = compare_networks(**form.cleaned_data)
            context |= form.cleaned_data | {"report": report, "table": _table(report.comparison)}
    template = "threading_app/comparison.html" + ("#scores" if request.htmx else "")
    return render(request, template, context)


def _table(comparison: Comparison) -> dict[str, list[dict[str, Any]]]:
    return {
        heading: [{"measure": each, "values": comparison.row(each)} for each in measures]
        for heading, measures in MEASURES.items()
    }
