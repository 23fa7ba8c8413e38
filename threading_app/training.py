"""Train weave on a project's gold, as a job that ends in a model for later runs."""

from collections.abc import Iterable
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from incidentweave.experiments.options import check_training
from incidentweave.progress import Progress
from incidentweave.text.phrasing import counted
from threading_app.golds import choose_golds, load_with_gold
from threading_app.models import TrainedModel
from threading_app.numbering import number_of
from workspace.access import Visitor, open_project
from workspace.jobs.kinds import JobKind, Publish
from workspace.jobs.services import start_job
from workspace.models import Job, Member
from workspace.roles import Right


def models_of(member: Member) -> QuerySet[TrainedModel]:
    """The newest first."""
    member.require(Right.READ_RESULTS)
    return member.project.trained_models.defer("content")


def open_model(user: Visitor, model_id: int) -> tuple[Member, TrainedModel]:
    project_id = get_object_or_404(TrainedModel.objects.only("project"), pk=model_id).project_id
    member = open_project(user, project_id)
    return member, get_object_or_404(models_of(member), pk=model_id)


def start_training(*, member: Member, collections: Iterable[int] | None = None) -> Job:
    member.require(Right.RUN)
    golds = choose_golds(member, collections)
    check_training([each.collection.passage_count for each in golds])
    return start_job(
        member=member,
        kind=TRAINING,
        title=f"Train weave on {counted(len(golds), 'collection')}",
        arguments={"golds": [each.pk for each in golds]},
    )


@transaction.atomic
def delete_model(*, member: Member, model: TrainedModel) -> None:
    """The runs that used it stay."""
    member.require(Right.RUN)
    member.project.jobs.filter(kind=TRAINING.name, result__model=model.pk).update(result={})
    model.delete()


def _work(job: Job, progress: Progress) -> Publish:
    from incidentweave.experiments.team_training import train
    from incidentweave.incidents.weave.model import encode_model

    progress(0, "Reading articles")
    collections = load_with_gold(job.arguments["golds"])
    training = train(collections, progress)
    content = encode_model(training.model)

    def publish() -> dict[str, Any]:
        model = job.project.trained_models.create(
            name=f"Model {number_of(job)}",
            trained_on=[each.name for each in collections],
            report=msgspec.to_builtins(training.table),
            content=content,
        )
        return {"model": model.pk, "name": model.name, "tables": [model.report]}

    return publish


TRAINING = JobKind(
    name="training",
    right=Right.RUN,
    work=_work,
    result_template="threading_app/training_result.html",
)
