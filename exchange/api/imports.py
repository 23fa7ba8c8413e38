"""Routes that bring files in."""

import io

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from exchange.additions import add_file
from exchange.imports import choices_of, start_import
from exchange.previews import PREVIEW, continue_preview, start_preview
from exchange.serializers import (
    ChoicesSerializer,
    ImportSerializer,
    as_choices,
    as_upload,
)
from workspace.access import open_collection, open_job, open_project
from workspace.api.base import Route
from workspace.api.serializers import JobSerializer


class Imports(Route):
    parser_classes = [MultiPartParser]

    @extend_schema(request=ImportSerializer, responses={202: JobSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Import files at once. When the job is done, `result.collections` lists what they made."""
        member = open_project(self.user, project_id)
        return self.show_started(
            start_import(member=member, **as_upload(self.read(ImportSerializer)))
        )


class Previews(Route):
    parser_classes = [MultiPartParser]

    @extend_schema(request=ImportSerializer, responses={202: JobSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Read files without storing any article. The job's result says how they were read."""
        member = open_project(self.user, project_id)
        upload = as_upload(self.read(ImportSerializer))
        return self.show_started(start_preview(member=member, **upload))


class PreviewedImport(Route):
    @extend_schema(request=ChoicesSerializer, responses={202: JobSerializer})
    def post(self, request: Request, job_id: int) -> Response:
        """Import a preview's files. With an empty body, the preview's own choices apply."""
        member, job = open_job(self.user, job_id)
        data = self.read(ChoicesSerializer)
        choices = choices_of(job) if not data and job.kind == PREVIEW.name else as_choices(data)
        started = continue_preview(member=member, job=job, choices=choices, importing=True)
        return self.show_started(started)


class AdditionSerializer(serializers.Serializer):
    network = serializers.IntegerField(required=False)
    storyline = serializers.IntegerField(required=False)


class Additions(Route):
    serializer_class = AdditionSerializer

    @extend_schema(
        parameters=[OpenApiParameter("name")],
        request=OpenApiTypes.OBJECT,
        responses={201: AdditionSerializer},
    )
    def post(self, request: Request, collection_id: int) -> Response:
        """Add the network or storyline file that is the request's body, and get its id."""
        member, collection = open_collection(self.user, collection_id)
        file, name = request.stream or io.BytesIO(), request.query_params.get("name", "")
        added = add_file(member=member, collection=collection, file=file, name=name)
        return self.show({added._meta.model_name: added.pk}, 201)
