"""A project's comparisons of storyline systems."""

from django.http import HttpResponse
from django.shortcuts import render

from incidentweave.experiments.storyline_plan import SWEEP
from threading_app.experiments import tables_of
from threading_app.storylines import comparisons
from threading_app.storylines.charts import sweep_charts
from threading_app.storylines.forms import SystemsForm
from threading_app.views.starting import project_job_page
from workspace.access import PageRequest, jobs_of, open_job, open_project


def storyline_comparisons(request: PageRequest, project_id: int) -> HttpResponse:
    member = open_project(request.user, project_id)
    return project_job_page(
        request,
        member,
        "threading_app/storylines/comparisons.html",
        form_class=SystemsForm,
        offered=list(comparisons.collections_with_references(member.project)),
        start=comparisons.start_comparison,
        listed=jobs_of(member).filter(kind=comparisons.COMPARISON.name).defer("result"),
        tables_route="storyline_comparison",
    )


def storyline_comparison(request: PageRequest, job_id: int) -> HttpResponse:
    from incidentweave.measures.storyline_scores import MEASURES

    member, job = open_job(request.user, job_id)
    tables = tables_of(job)
    context = {
        "member": member,
        "job": job,
        "tables": tables,
        "measures": MEASURES.values(),
        "sweep": [chart for each in tables if each.key == SWEEP for chart in sweep_charts(each)],
    }
    return render(request, "threading_app/storylines/comparison.html", context)
