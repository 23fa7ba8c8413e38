"""A project's comparisons of storyline systems."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render

from incidentweave.errors import InputError
from incidentweave.experiments.storyline_plan import SWEEP
from threading_app.experiments import tables_of
from threading_app.storylines import comparisons
from threading_app.storylines.charts import sweep_charts
from threading_app.storylines.forms import SystemsForm
from workspace.access import PageRequest, jobs_of, open_job, open_project
from workspace.roles import Right

PER_PAGE = 10


def storyline_comparisons(request: PageRequest, project_id: int) -> HttpResponse:
    member = open_project(request.user, project_id)
    jobs = jobs_of(member).filter(kind=comparisons.COMPARISON.name).defer("result")
    offered = list(comparisons.collections_with_references(member.project))
    form = SystemsForm(offered, request.POST if request.method == "POST" else None)
    if form.is_bound:
        member.require(Right.RUN)
    if form.is_valid():
        try:
            return redirect(comparisons.start_comparison(member=member, **form.cleaned_data))
        except InputError as error:
            form.add_error(None, str(error))
    page = Paginator(jobs, PER_PAGE).get_page(request.GET.get("page"))
    context = {"member": member, "form": form, "offered": offered, "page": page}
    return render(request, "threading_app/storylines/comparisons.html", context)


def storyline_comparison(request: PageRequest, job_id: int) -> HttpResponse:
    from incidentweave.measures.storyline_scores import MEASURES

    member, job = open_job(request.user, job_id)
    tables = tables_of(job)
    context = {
        "member": member,
        "job": job,
        "is_storylines": True,
        "tables": tables,
        "measures": MEASURES.values(),
        "sweep": [chart for each in tables if each.key == SWEEP for chart in sweep_charts(each)],
    }
    return render(request, "threading_app/storylines/comparison.html", context)
