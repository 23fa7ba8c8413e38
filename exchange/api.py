from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.access import open_network
from exchange.exports import collection_file, network_file
from exchange.imports import start_import
from workspace.access import open_collection, open_project
from workspace.api.base import Route
from workspace.api.serializers import JobSerializer


class ImportSerializer(serializers.Serializer):
    files = serializers.ListField(child=serializers.FileField(allow_empty_file=True))


class Imports(Route):
    serializer_class = JobSerializer
    parser_classes = [MultiPartParser]

    @extend_schema(request=ImportSerializer, responses={202: JobSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Import collection files. When the job is done, `result.collections` lists them."""
        member = open_project(self.user, project_id)
        return self.show(start_import(member=member, **self.read(ImportSerializer)), 202)


class CollectionFile(Route):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, collection_id: int) -> HttpResponse:
        """Download an incident-collection/1 file. It has the gold if your role may see that."""
        return collection_file(*open_collection(self.user, collection_id))


class NetworkFile(Route):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, network_id: int) -> HttpResponse:
        """Download an incident-network/1 file."""
        _, network = open_network(self.user, network_id)
        return network_file(network)
