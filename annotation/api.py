from functools import partial

from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotation import serializers
from annotation.access import open_network, unblind, visible_networks
from annotation.agreement import agreement_report
from annotation.decisions import decide
from annotation.descriptions import described
from annotation.summaries import incidents_of, with_counts
from annotation.workbench import load_workbench
from workspace.access import open_collection
from workspace.api.base import Route


class Workbench(Route):
    serializer_class = serializers.WorkbenchSerializer

    def get(self, request: Request, collection_id: int) -> Response:
        """Get a collection's documents, by date, with your own annotation of them."""
        return Response(load_workbench(*open_collection(self.user, collection_id)))


class Decisions(Route):
    serializer_class = serializers.ReceiptSerializer

    @extend_schema(
        request=PolymorphicProxySerializer(
            "Decision", dict(serializers.DECISION_SERIALIZERS), resource_type_field_name="kind"
        )
    )
    def post(self, request: Request, collection_id: int) -> Response:
        """Make one decision in your own network."""
        member, collection = open_collection(self.user, collection_id)
        kind = self.read(serializers.DecisionSerializer, whole=False)["kind"]
        decision = self.read(serializers.DECISION_SERIALIZERS[kind])
        return self.show({"applied": decide(member=member, collection=collection, **decision)})


class Agreement(Route):
    serializer_class = serializers.AgreementSerializer

    def get(self, request: Request, collection_id: int) -> Response:
        """Get Cohen's kappa for each pair of coders, and Fleiss' kappa, on step 1."""
        return self.show(agreement_report(*open_collection(self.user, collection_id)))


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


class Incidents(Route):
    serializer_class = serializers.IncidentSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request, network_id: int) -> Response:
        """List a network's incidents, the most reported first."""
        _, network = open_network(self.user, network_id)
        return self.show_page(incidents_of(network), partial(described, network.collection))
