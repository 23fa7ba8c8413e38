"""Routes that take files out."""

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request

from annotation.access import open_network
from exchange.exports import collection_file, network_file
from exchange.other_formats import (
    COLLECTION_FORMATS,
    NETWORK_FORMATS,
    STORYLINE_FORMATS,
    export_collection,
    export_network,
    export_storyline,
)
from incidentweave.errors import InputError
from threading_app.storylines.access import open_storyline
from threading_app.storylines.serializers import LengthQuerySerializer
from threading_app.storylines.storage import load_storyline
from workspace.access import open_collection
from workspace.api.base import FILE, Route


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


def _kind(formats: dict[str, str]) -> OpenApiParameter:
    return OpenApiParameter("as", str, enum=list(formats), default=next(iter(formats)))


def _asked(request: Request, formats: dict[str, str]) -> str:
    if (kind := request.query_params.get("as", next(iter(formats)))) not in formats:
        raise InputError(f"`as` must be one of {', '.join(formats)}")
    return kind


class CollectionExport(Route):
    @extend_schema(parameters=[_kind(COLLECTION_FORMATS)], responses=FILE)
    def get(self, request: Request, collection_id: int) -> HttpResponse:
        """Download tables of all the networks that you may see, or of the articles."""
        member, collection = open_collection(self.user, collection_id)
        return export_collection(member, collection, _asked(request, COLLECTION_FORMATS))


class NetworkExport(Route):
    @extend_schema(parameters=[_kind(NETWORK_FORMATS)], responses=FILE)
    def get(self, request: Request, network_id: int) -> HttpResponse:
        """Download a network as a graph or as tables."""
        _, network = open_network(self.user, network_id)
        return export_network(network, _asked(request, NETWORK_FORMATS))


class StorylineExport(Route):
    @extend_schema(parameters=[_kind(STORYLINE_FORMATS), LengthQuerySerializer], responses=FILE)
    def get(self, request: Request, storyline_id: int) -> HttpResponse:
        """Download a storyline for TimelineJS, or as Markdown."""
        _, storyline = open_storyline(self.user, storyline_id)
        kind = _asked(request, STORYLINE_FORMATS)
        length = self.query(LengthQuerySerializer)
        return export_storyline(load_storyline(storyline, **length), storyline.collection, kind)
