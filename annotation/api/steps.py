"""Routes for a person's own annotation."""

from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema
from rest_framework import serializers as fields
from rest_framework.request import Request
from rest_framework.response import Response

from annotation import serializers
from annotation.access import own_network
from annotation.assisted import start_assisted
from annotation.decisions import decide
from annotation.history import history_of
from annotation.progress import set_finished
from annotation.ranking import rank_incidents, rank_pairs
from annotation.workbench import load_workbench
from workspace.access import open_collection
from workspace.api.base import Route
from workspace.api.serializers import DocumentSerializer
from workspace.roles import Right

makes_a_decision = extend_schema(
    request=PolymorphicProxySerializer(
        "Decision", dict(serializers.DECISION_SERIALIZERS), resource_type_field_name="kind"
    ),
    responses=serializers.ReceiptSerializer,
)


class WorkbenchSerializer(fields.Serializer):
    documents = DocumentSerializer(many=True)
    network = fields.DictField(help_text="In the incident-network/1 format.")
    titles = fields.DictField(help_text="For an unnamed incident, by its first passage.")
    notes = fields.DictField(help_text="By passage.")
    key_incidents = fields.ListField(child=fields.CharField())
    history = fields.DictField(allow_null=True, help_text="The next decisions to undo and redo.")


class PullsSerializer(fields.Serializer):
    passage = fields.CharField()
    mentions = fields.ListField(help_text="Each is a kind, its words, and a key to match it by.")
    earlier = fields.ListField(child=fields.IntegerField(), help_text="Places in this list.")
    log_odds = fields.ListField(child=fields.FloatField(), help_text="Of sharing an incident.")


class IncidentRankingSerializer(fields.Serializer):
    passages = PullsSerializer(many=True)


class PairRankingSerializer(fields.Serializer):
    incidents = fields.ListField(child=fields.CharField())
    first = fields.ListField(child=fields.IntegerField(), help_text="Places in `incidents`.")
    second = fields.ListField(child=fields.IntegerField())


class AssistanceSerializer(fields.Serializer):
    run = fields.IntegerField(help_text="The id of the run's network.")


class FinishingSerializer(fields.Serializer):
    finished = fields.BooleanField()


class Workbench(Route):
    serializer_class = WorkbenchSerializer

    def get(self, request: Request, collection_id: int) -> Response:
        """Get a collection's documents, by date, with your own annotation of them."""
        return Response(load_workbench(*open_collection(self.user, collection_id)))


class Decisions(Route):
    serializer_class = serializers.PastDecisionSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request, collection_id: int) -> Response:
        """List your decisions, the latest first."""
        member, collection = open_collection(self.user, collection_id)
        member.require(Right.ANNOTATE)
        return self.show_page(history_of(own_network(member, collection)))

    @makes_a_decision
    def post(self, request: Request, collection_id: int) -> Response:
        """Make one decision in your own network."""
        member, collection = open_collection(self.user, collection_id)
        decision = serializers.read_decision(request.data)
        return Response({"applied": decide(member=member, collection=collection, **decision)})


class IncidentRanking(Route):
    serializer_class = IncidentRankingSerializer

    def get(self, request: Request, collection_id: int) -> Response:
        """Get what step 2 ranks your incidents by. The agreement report notes that you did."""
        return Response(rank_incidents(*open_collection(self.user, collection_id)))


class PairRanking(Route):
    serializer_class = PairRankingSerializer

    def get(self, request: Request, collection_id: int) -> Response:
        """Get the pairs of your incidents, the likeliest first. The agreement report notes it."""
        return Response(rank_pairs(*open_collection(self.user, collection_id)))


class Assistance(Route):
    serializer_class = AssistanceSerializer

    @extend_schema(responses={204: None})
    def post(self, request: Request, collection_id: int) -> Response:
        """Start to correct a copy of a run. Your decisions go to that copy from now on."""
        member, collection = open_collection(self.user, collection_id)
        start_assisted(member=member, collection=collection, run_id=self.read()["run"])
        return Response(status=204)


class Finishing(Route):
    serializer_class = FinishingSerializer

    @extend_schema(responses={204: None})
    def post(self, request: Request, collection_id: int) -> Response:
        """Say that you have finished this collection, or that you have not."""
        member, collection = open_collection(self.user, collection_id)
        set_finished(member=member, collection=collection, **self.read())
        return Response(status=204)
