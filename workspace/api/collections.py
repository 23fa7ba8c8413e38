"""Routes for collections and their documents."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from workspace import collections
from workspace.access import collections_of, open_collection, open_project
from workspace.api.base import Route
from workspace.api.serializers import CollectionSerializer, DocumentSerializer


class Collections(Route):
    serializer_class = CollectionSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        """List a project's collections."""
        return self.show_page(collections_of(open_project(self.user, project_id).project))


class OneCollection(Route):
    serializer_class = CollectionSerializer

    def get(self, request: Request, collection_id: int) -> Response:
        """Get a collection."""
        _, collection = open_collection(self.user, collection_id)
        return self.show(collection)

    def delete(self, request: Request, collection_id: int) -> Response:
        """Delete a collection, with all its annotation and runs."""
        member, collection = open_collection(self.user, collection_id)
        collections.delete_collection(member=member, collection=collection)
        return Response(status=204)


class Documents(Route):
    serializer_class = DocumentSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request, collection_id: int) -> Response:
        """List a collection's documents, by date."""
        _, collection = open_collection(self.user, collection_id)
        return self.show_page(collections.entries_by_date(collection), collections.load_documents)
