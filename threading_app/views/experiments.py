"""A project's pages for work on its gold: the paper's experiments, and training."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from threading_app import training
from threading_app.experiments import EXPERIMENT, start_experiment, tables_of
from threading_app.forms import ExperimentForm, GoldForm
from threading_app.golds import collections_with_gold
from threading_app.views.starting import project_job_page
from workspace.access import PageRequest, jobs_of, open_job, open_project
from workspace.models import ACTIVE_STATES


def experiments(request: PageRequest, project_id: int) -> HttpResponse:
    member = open_project(request.user, project_id)
    return project_job_page(
        request,
        member,
        "threading_app/experiments.html",
        form_class=ExperimentForm,
        offered=list(collections_with_gold(member)),
        start=start_experiment,
        listed=jobs_of(member).filter(kind=EXPERIMENT.name).defer("result"),
        tables_route="experiment",
    )


def experiment(request: PageRequest, job_id: int) -> HttpResponse:
    member, job = open_job(request.user, job_id)
    context = {"member": member, "job": job, "tables": tables_of(job)}
    return render(request, "threading_app/experiment.html", context)


def models(request: PageRequest, project_id: int) -> HttpResponse:
    member = open_project(request.user, project_id)
    return project_job_page(
        request,
        member,
        "threading_app/training.html",
        form_class=GoldForm,
        offered=list(collections_with_gold(member)),
        start=training.start_training,
        listed=training.models_of(member),
        jobs=jobs_of(member).filter(kind=training.TRAINING.name, state__in=ACTIVE_STATES),
    )


@require_POST
def delete_model(request: PageRequest, model_id: int) -> HttpResponse:
    member, model = training.open_model(request.user, model_id)
    training.delete_model(member=member, model=model)
    messages.success(request, f"“{model}” is deleted.")
    return redirect("training", member.project_id)
