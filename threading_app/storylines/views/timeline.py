"""Reading a storyline: alone, beside another, or as a file to take away."""

from datetime import date
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from annotation.models import Network
from incidentweave.errors import InputError
from incidentweave.storylines.limits import Span
from threading_app.downloads import download
from threading_app.models import Storyline
from threading_app.storylines.access import may_delete, may_edit, open_storyline, others_than
from threading_app.storylines.charts import TimeAxis, burst_chart, coverage_chart
from threading_app.storylines.comparisons import score_against
from threading_app.storylines.offline import offline_page
from threading_app.storylines.reading import coverage_of, days_of, networks_to_follow, side_by_side
from threading_app.storylines.storage import load_longest, load_storyline
from workspace.access import PageRequest


def storyline(request: PageRequest, storyline_id: int) -> HttpResponse:
    member, stored = open_storyline(request.user, storyline_id)
    networks = networks_to_follow(member, stored.collection)
    network = _chosen(networks, request.GET.get("network"))
    context = _timeline(request, stored, network) | {
        "member": member,
        "networks": networks,
        "network": network,
        "others": others_than(member, stored),
        "may_edit": may_edit(member, stored),
        "may_delete": may_delete(member, stored),
    }
    return render(request, "threading_app/storylines/storyline.html", context)


def offline_file(request: PageRequest, storyline_id: int) -> HttpResponse:
    _, stored = open_storyline(request.user, storyline_id)
    page = offline_page(_timeline(request, stored, None))
    return download(page, f"{stored.collection} {stored}", ".html")


def beside(request: PageRequest, storyline_id: int) -> HttpResponse:
    member, stored = open_storyline(request.user, storyline_id)
    collection = stored.collection
    others = others_than(member, stored)
    other = _chosen(others, request.GET.get("other"))
    context: dict[str, Any] = {"member": member, "collection": collection}
    context |= {"storyline": stored, "others": others, "other": other}
    if other:
        rows = side_by_side(
            *(days_of(load_storyline(each), collection) for each in (stored, other))
        )
        context |= {"rows": rows, "shared": sum(all(sides) for _, sides in rows)}
        try:
            context["scores"] = score_against(stored, other)
        except InputError as error:
            context["no_scores"] = str(error)
    return render(request, "threading_app/storylines/beside.html", context)


def _chosen(options: list[Any], wanted: str | None) -> Any:
    return next((each for each in options if str(each.pk) == wanted), next(iter(options), None))


def _timeline(request: PageRequest, stored: Storyline, network: Network | None) -> dict[str, Any]:
    written, collection = load_longest(stored), stored.collection
    days, longest = days_of(written, collection, network), len(written.sentences())
    asked = request.GET.get("sentences", "")[:6]
    context = {
        "collection": collection,
        "storyline": stored,
        "written": written,
        "days": days,
        "longest": longest,
        "length": min(int(asked), longest) or 1 if asked.isdecimal() else stored.sentence_count,
    }
    if days:
        ends = (written.parameters.get(name) for name in ("from", "to"))
        span = Span(*(end and date.fromisoformat(end) for end in ends))
        coverage = {day: n for day, n in coverage_of(collection).items() if day in span}
        axis = TimeAxis([*coverage, *(end for day in days for end in (day.date, day.end))])
        context |= {
            "chart": coverage_chart(axis, coverage),
            "marks": [(axis.middle(day.date, day.end), day) for day in days],
            "bursts": [burst_chart(axis, aspect) for aspect in written.aspects],
        }
    return context
