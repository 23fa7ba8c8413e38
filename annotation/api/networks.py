"""Routes that list stored networks."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotation import serializers
from annotation.access import unblind, visible_networks
from annotation.summaries import with_counts
from workspace.access import open_collection
from workspace.api.base import Route


class Unblinding(Route):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, collection_id: int) -> Response:
        """Open other people's networks of this collection to yourself. This is recorded."""
        member, collection = open_collection(self.user, collection_id)
        unblind(member=member, collection=collection)
        return Response(status=204)


class Networks(Route):
    serializer_class = serializers.NetworkSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request, collection_id: int) -> Response:
        """List the networks of a collection that your role may see."""
        networks = visible_networks(*open_collection(self.user, collection_id))
        return self.show_page(with_counts(networks))
