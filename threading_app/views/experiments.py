"""A project's pages for work on its gold: the paper's experiments, and training."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from incidentweave.errors import InputError
from threading_app import training
from threading_app.experiments import EXPERIMENT, start_experiment, tables_of
from threading_app.forms import ExperimentForm, GoldForm
from threading_app.golds import collections_with_gold
from workspace.access import PageRequest, jobs_of, open_job, open_project
from workspace.models import ACTIVE_STATES, Job, Member
from workspace.roles import Right

PER_PAGE = 10


def experiments(request: PageRequest, project_id: int) -> HttpResponse:
    member = open_project(request.user, project_id)
    jobs = jobs_of(member).filter(kind=EXPERIMENT.name).defer("result")
    context = {"page": Paginator(jobs, PER_PAGE).get_page(request.GET.get("page"))}
    return _form_page(request, member, ExperimentForm, start_experiment, "experiments", context)


def experiment(request: PageRequest, job_id: int) -> HttpResponse:
    member, job = open_job(request.user, job_id)
    context = {"member": member, "job": job, "tables": tables_of(job)}
    return render(request, "threading_app/experiment.html", context)


def models(request: PageRequest, project_id: int) -> HttpResponse:
    member = open_project(request.user, project_id)
    context = {
        "page": Paginator(training.models_of(member), PER_PAGE).get_page(request.GET.get("page")),
        "jobs": jobs_of(member).filter(kind=training.TRAINING.name, state__in=ACTIVE_STATES),
    }
    return _form_page(request, member, GoldForm, training.start_training, "training", context)


@require_POST
def delete_model(request: PageRequest, model_id: int) -> HttpResponse:
    member, model = training.open_model(request.user, model_id)
    training.delete_model(member=member, model=model)
    messages.success(request, f"“{model}” is deleted.")
    return redirect("training", member.project_id)


def _form_page(
    request: PageRequest,
    member: Member,
    form_class: Callable[..., Form],
    start: Callable[..., Job],
    page: str,
    context: dict[str, Any],
) -> HttpResponse:
    offered = list(collections_with_gold(member))
    form = form_class(offered, request.POST if request.method == "POST" else None)
    if form.is_bound:
        member.require(Right.RUN)
    if form.is_valid():
        try:
            return redirect(start(member=member, **form.cleaned_data))
        except InputError as error:
            form.add_error(None, str(error))
    context |= {"member": member, "form": form, "offered": offered}
    return render(request, f"threading_app/{page}.html", context)
