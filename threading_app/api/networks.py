"""Routes for systems, runs and scores."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.access import open_network, visible_gold
from annotation.models import Network
from annotation.serializers import NetworkSerializer
from annotation.summaries import with_counts
from incidentweave.errors import InputError
from incidentweave.incidents.systems import SYSTEMS
from incidentweave.network import Incident
from threading_app import runs
from threading_app.api import serializers
from threading_app.comparisons import ComparisonReport
from threading_app.reader.indexes import index_of
from workspace.access import open_collection
from workspace.api.base import Route
from workspace.api.serializers import JobSerializer


class Systems(Route):
    serializer_class = serializers.SystemSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request) -> Response:
        """List the threading systems and their parameters."""
        return self.show_page(list(SYSTEMS.values()))


class Runs(Route):
    @extend_schema(request=serializers.RunSerializer, responses={202: JobSerializer})
    def post(self, request: Request, collection_id: int) -> Response:
        """Start a run. When its job is done, `result.network` is the id of the network."""
        member, collection = open_collection(self.user, collection_id)
        options = self.read(serializers.RunSerializer)
        return self.show_started(runs.start_run(member=member, collection=collection, **options))


class OneNetwork(Route):
    serializer_class = NetworkSerializer

    def get(self, request: Request, network_id: int) -> Response:
        """Get a network's name and counts."""
        _, network = open_network(self.user, network_id)
        return self.show(with_counts(Network.objects.all()).get(pk=network.pk))

    def delete(self, request: Request, network_id: int) -> Response:
        """Delete a run's network."""
        member, network = open_network(self.user, network_id)
        runs.delete_run(member=member, network=network)
        return Response(status=204)


class Incidents(Route):
    serializer_class = serializers.IncidentSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request, network_id: int) -> Response:
        """List a network's incidents, those with the most passages first."""
        atlas = index_of(open_network(self.user, network_id)[1]).atlas
        incidents = sorted(atlas.network.incidents, key=lambda each: -len(each.passages))

        def row(incident: Incident) -> dict[str, object]:
            card = atlas.cards[incident.id]
            return {
                "id": card.id,
                "title": card.title,
                "topic": incident.topic or "",
                "size": len(card.passages),
                "first_reported": card.passages[0].document.published_on,
                "date": card.period.isoformat() if card.period else incident.date or "",
                "date_is_stated": card.date_is_stated,
                "place": card.place,
                "key_passage": card.key_passage.reference,
            }

        return self.show_page(incidents, lambda page: [*map(row, page)])


class NetworkScores(Route):
    serializer_class = serializers.ComparisonSerializer

    @extend_schema(parameters=[serializers.ComparisonQuerySerializer])
    def get(self, request: Request, network_id: int) -> Response:
        """Score a network against another, beside the two controls."""
        member, network = open_network(self.user, network_id)
        query = self.query(serializers.ComparisonQuerySerializer, whole=True)
        reference = visible_gold(member, network.collection)
        if "reference" in query:
            _, reference = open_network(self.user, query["reference"])
        if reference is None:
            raise InputError("there is no gold that you can see; name a network in `reference`")
        report = ComparisonReport(reference=reference, network=network, level=query["level"])
        return self.show(report)
