"""A project's runs, side by side over all its collections."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from annotation.views.reporting import errors_on
from incidentweave.measures.comparison import MEASURES_BY_KEY, Measure
from incidentweave.text.phrasing import counted
from threading_app.forms import ResultsForm, RunEverywhereForm
from threading_app.golds import collections_with_gold
from threading_app.results import CONTROLS, Results, project_results, scores_of
from threading_app.runs import start_runs_on_gold
from threading_app.views.starting import sent_by
from workspace.access import PageRequest, jobs_of, open_project
from workspace.models import ACTIVE_STATES


def results(request: PageRequest, project_id: int) -> HttpResponse:
    member = open_project(request.user, project_id)
    run_form = RunEverywhereForm(sent_by(request, member))
    if run_form.is_valid():
        with errors_on(run_form):
            jobs = start_runs_on_gold(member=member, **run_form.cleaned_data)
            messages.success(request, f"Started {counted(len(jobs), 'run')}.")
            return redirect(request.get_full_path())
    defaults: dict[str, Any] = {"measure": "mean_cluster", "level": "incident"}
    form = ResultsForm(defaults | request.GET.dict())
    chosen = form.cleaned_data if form.is_valid() else defaults
    measure = MEASURES_BY_KEY[chosen["measure"]]
    # Counted first, or a run that ends in between would be neither awaited nor shown.
    waiting = jobs_of(member).filter(kind="run", state__in=ACTIVE_STATES).count()
    context = {
        "member": member,
        "form": form,
        "run_form": run_form,
        "measure": measure,
        "level": chosen["level"],
        "controls": CONTROLS,
        "tables": [_table(each, measure) for each in project_results(member, chosen["level"])],
        "gold_count": collections_with_gold(member).count(),
        "waiting": waiting,
    }
    return render(
        request, "threading_app/results.html" + ("#tables" if request.htmx else ""), context
    )


def _table(results: Results, measure: Measure) -> dict[str, Any]:
    rows = []
    for collection, row in results.rows.items():
        controls = scores_of([each for each in row if each])[-len(CONTROLS) :]
        cells = [(each, each and getattr(each.comparison.scores, measure.key)) for each in row]
        rows.append((collection, cells, [getattr(each, measure.key) for each in controls]))
    averages = [(each, results.averages(each.key)) for each in MEASURES_BY_KEY.values()]
    return {"results": results, "rows": rows, "averages": averages}
