"""Routes for experiments, training and trained models."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from threading_app import training
from threading_app.api import serializers
from threading_app.downloads import download, table_download
from threading_app.experiments import start_experiment, tables_of
from workspace.access import open_job, open_project
from workspace.api.base import FILE, Route
from workspace.api.serializers import JobSerializer


class Experiments(Route):
    @extend_schema(request=serializers.ExperimentSerializer, responses={202: JobSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Start the paper's experiments. When the job is done, `result.tables` holds the tables."""
        member = open_project(self.user, project_id)
        options = self.read(serializers.ExperimentSerializer)
        return self.show_started(start_experiment(member=member, **options))


class TableFile(Route):
    @extend_schema(responses=FILE)
    def get(self, request: Request, job_id: int, file_name: str) -> HttpResponse:
        """Download one of a job's tables as `<key>.csv`, or all of them as `tables.tex`."""
        _, job = open_job(self.user, job_id)
        return table_download(tables_of(job), file_name)


class Models(Route):
    serializer_class = serializers.TrainedModelSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        """List the models that weave has learned from a project's gold, newest first."""
        return self.show_page(training.models_of(open_project(self.user, project_id)))

    @extend_schema(request=serializers.GoldSerializer, responses={202: JobSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Start training. When the job is done, `result.model` is the id of the model."""
        member = open_project(self.user, project_id)
        job = training.start_training(member=member, **self.read(serializers.GoldSerializer))
        return self.show_started(job)


class OneModel(Route):
    serializer_class = serializers.TrainedModelSerializer

    def get(self, request: Request, model_id: int) -> Response:
        """Get a model's cross-validated scores."""
        return self.show(training.open_model(self.user, model_id)[1])

    def delete(self, request: Request, model_id: int) -> Response:
        """Delete a model. The runs that used it stay."""
        member, model = training.open_model(self.user, model_id)
        training.delete_model(member=member, model=model)
        return Response(status=204)


class ModelFile(Route):
    @extend_schema(responses=FILE)
    def get(self, request: Request, model_id: int) -> HttpResponse:
        """Download a weave-model/1 file, for `thread --model`."""
        member, model = training.open_model(self.user, model_id)
        return download(bytes(model.content), f"{member.project} {model}", ".npz")
