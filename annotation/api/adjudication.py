"""Routes for adjudication."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.adjudication.draft import adjudicate, open_draft, take_majority
from annotation.adjudication.gold import adjudication_status, freeze
from annotation.adjudication.queues import load_adjudication
from annotation.api.agreement import NamesSerializer
from annotation.api.steps import WorkbenchSerializer, makes_a_decision
from annotation.history import history_of
from annotation.serializers import PastDecisionSerializer, read_decision
from workspace.access import open_collection
from workspace.api.base import Route


class StandingSerializer(serializers.Serializer):
    step = serializers.IntegerField()
    settled = serializers.IntegerField()
    ties = serializers.IntegerField()
    by_majority = serializers.IntegerField()


class GoldVersionSerializer(serializers.Serializer):
    network = serializers.IntegerField(source="pk")
    version = serializers.IntegerField()
    created_at = serializers.DateTimeField()


class AdjudicationSerializer(serializers.Serializer):
    coders = serializers.IntegerField()
    is_started = serializers.BooleanField()
    steps = StandingSerializer(many=True)
    new_decisions = serializers.IntegerField(help_text="By coders, since the majority was taken.")
    versions = GoldVersionSerializer(many=True)


class DraftWorkbenchSerializer(WorkbenchSerializer):
    votes = serializers.DictField(help_text="Each coder's labels, and the three queues.")


class FreezingSerializer(serializers.Serializer):
    leave_ties_out = serializers.BooleanField(default=False)


class Adjudication(Route):
    serializer_class = AdjudicationSerializer

    def get(self, request: Request, collection_id: int) -> Response:
        """Get what is left to settle, and the versions of the gold."""
        return self.show(adjudication_status(*open_collection(self.user, collection_id)))

    @extend_schema(request=None)
    def post(self, request: Request, collection_id: int) -> Response:
        """Start from the majority, or take in later work. This opens others' work to you."""
        member, collection = open_collection(self.user, collection_id)
        take_majority(member=member, collection=collection)
        return self.show(adjudication_status(member, collection))


class DraftWorkbench(Route):
    serializer_class = DraftWorkbenchSerializer

    @extend_schema(parameters=[NamesSerializer])
    def get(self, request: Request, collection_id: int) -> Response:
        """Get the draft of the gold, with the coders' votes."""
        member, collection = open_collection(self.user, collection_id)
        return Response(load_adjudication(member, collection, **self.query(NamesSerializer)))


class DraftDecisions(Route):
    serializer_class = PastDecisionSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request, collection_id: int) -> Response:
        """List the adjudicators' decisions, the latest first."""
        return self.show_page(history_of(open_draft(*open_collection(self.user, collection_id))))

    @makes_a_decision
    def post(self, request: Request, collection_id: int) -> Response:
        """Make one decision in the draft."""
        member, collection = open_collection(self.user, collection_id)
        decision = read_decision(request.data)
        return Response({"applied": adjudicate(member=member, collection=collection, **decision)})


class Gold(Route):
    serializer_class = GoldVersionSerializer

    @extend_schema(request=FreezingSerializer, responses={201: serializer_class})
    def post(self, request: Request, collection_id: int) -> Response:
        """Freeze the draft as the next version of the gold."""
        member, collection = open_collection(self.user, collection_id)
        options = self.read(FreezingSerializer)
        return self.show(freeze(member=member, collection=collection, **options), 201)
