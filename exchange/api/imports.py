"""Routes that bring files in."""

from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from exchange.imports import choices_of, start_import
from exchange.previews import PREVIEW, continue_preview, start_preview
from exchange.serializers import ChoicesSerializer, ImportSerializer, as_choices, as_upload
from workspace.access import open_job, open_project
from workspace.api.base import Route
from workspace.api.serializers import JobSerializer


class Imports(Route):
    serializer_class = JobSerializer
    parser_classes = [MultiPartParser]

    @extend_schema(request=ImportSerializer, responses={202: JobSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Import files at once. When the job is done, `result.collections` lists what they made."""
        member = open_project(self.user, project_id)
        return self.show(start_import(member=member, **as_upload(self.read(ImportSerializer))), 202)


class Previews(Route):
    serializer_class = JobSerializer
    parser_classes = [MultiPartParser]

    @extend_schema(request=ImportSerializer, responses={202: JobSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Read files without storing any article. The job's result says how they were read."""
        member = open_project(self.user, project_id)
        upload = as_upload(self.read(ImportSerializer))
        return self.show(start_preview(member=member, **upload), 202)


class PreviewedImport(Route):
    serializer_class = JobSerializer

    @extend_schema(request=ChoicesSerializer, responses={202: JobSerializer})
    def post(self, request: Request, job_id: int) -> Response:
        """Import a preview's files. With an empty body, the preview's own choices apply."""
        member, job = open_job(self.user, job_id)
        data = self.read(ChoicesSerializer)
        choices = choices_of(job) if not data and job.kind == PREVIEW.name else as_choices(data)
        started = continue_preview(member=member, job=job, choices=choices, importing=True)
        return self.show(started, 202)
