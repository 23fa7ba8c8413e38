"""Routes for project archives."""

from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from exchange.archive.people import hand_over
from exchange.archive.restoring import start_restore
from exchange.archive.writing import archive_download
from exchange.serializers import FileSerializer, HeirSerializer
from workspace.access import open_project
from workspace.api.base import FILE, Route
from workspace.api.serializers import JobSerializer


class Archive(Route):
    @extend_schema(request=None, responses=FILE)
    def post(self, request: Request, project_id: int) -> HttpResponseBase:
        """Download the whole project. This counts as opening other people's work."""
        return archive_download(member=open_project(self.user, project_id))


class Restorations(Route):
    parser_classes = [MultiPartParser]

    @extend_schema(request=FileSerializer, responses={202: JobSerializer})
    def post(self, request: Request) -> Response:
        """Restore an archive as a new project, whose id will be the job's `result.project`."""
        return self.show_started(start_restore(user=self.user, **self.read(FileSerializer)))


class HandOver(Route):
    serializer_class = HeirSerializer

    @extend_schema(responses={204: None})
    def post(self, request: Request, project_id: int) -> Response:
        """Give the work of an archived person to a member."""
        hand_over(member=open_project(self.user, project_id), **self.read())
        return Response(status=204)
