from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import render

from annotation.access import count_withheld, visible_gold, visible_networks
from incidentweave.measures.comparison import MEASURES, Comparison
from threading_app.comparisons import ComparisonReport
from threading_app.forms import ComparisonForm
from threading_app.reader.errors import ErrorReport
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
            report = ComparisonReport(**form.cleaned_data)
            context |= form.cleaned_data | {"report": report, "table": _table(report.comparison)}
            context |= _errors(report.errors, request.GET)
    return render(request, "threading_app/comparison/page.html", context)


def _errors(errors: ErrorReport, query: QueryDict) -> dict[str, Any]:
    summary = errors.summary()
    kind = asked if (asked := query.get("errors", "")) in errors.kinds else summary[0]["kind"]
    # The links out of this page take none of its query with them.
    return {"summary": summary, "stage": QueryDict(), **errors.details(kind, query.get("page"))}


def _table(comparison: Comparison) -> dict[str, list[dict[str, Any]]]:
    return {
        heading: [{"measure": each, "values": comparison.row(each)} for each in measures]
        for heading, measures in MEASURES.items()
    }
