"""Routes for agreement, and for what lies behind it."""

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.agreement import agreement_report, project_report
from annotation.disagreements import Disputes, labels_download
from workspace.access import open_collection, open_project
from workspace.api.base import Route


def _interval() -> serializers.ListField:
    return serializers.ListField(
        child=serializers.FloatField(), allow_null=True, help_text="95%, by bootstrap."
    )


class KappaSerializer(serializers.Serializer):
    kappa = serializers.FloatField(allow_null=True)
    interval = _interval()
    observed = serializers.FloatField(allow_null=True)
    observed_interval = _interval()
    expected = serializers.FloatField(allow_null=True)
    items = serializers.IntegerField()
    left_out = serializers.IntegerField()


class AlphaSerializer(serializers.Serializer):
    alpha = serializers.FloatField(allow_null=True)
    interval = _interval()
    items = serializers.IntegerField()
    left_out = serializers.IntegerField()


class CoderSerializer(serializers.Serializer):
    id = serializers.CharField(source="identity")
    network = serializers.IntegerField(source="network.pk", allow_null=True)
    name = serializers.CharField()
    yes = serializers.IntegerField()
    no = serializers.IntegerField()
    unsure = serializers.IntegerField()
    unjudged = serializers.IntegerField()
    is_assisted = serializers.BooleanField()
    grouping_was_ranked = serializers.BooleanField()
    linking_was_ranked = serializers.BooleanField()
    has_seen_others = serializers.BooleanField()
    can_see_gold = serializers.BooleanField()
    decisions_after_seeing_others = serializers.IntegerField()
    decisions_after_reading_agreement = serializers.IntegerField()


class CoderPairSerializer(serializers.Serializer):
    first = serializers.IntegerField(source="first.network.pk", allow_null=True)
    second = serializers.IntegerField(source="second.network.pk", allow_null=True)
    first_coder = serializers.CharField(source="first.identity")
    second_coder = serializers.CharField(source="second.identity")
    agreement = KappaSerializer()


class StepAgreementSerializer(serializers.Serializer):
    step = serializers.IntegerField()
    fleiss = KappaSerializer()
    krippendorff = AlphaSerializer()
    cohen = CoderPairSerializer(many=True)


class AgreementSerializer(serializers.Serializer):
    coders = CoderSerializer(many=True)
    steps = StepAgreementSerializer(many=True)
    assisted_work = serializers.IntegerField()
    too_large = serializers.CharField(help_text="Why steps 2 and 3 lack a collection, or blank.")
    cohen = CoderPairSerializer(many=True, source="step_one.cohen", help_text="Of step 1.")
    fleiss = KappaSerializer(help_text="Of step 1.")
    left_out = serializers.IntegerField(source="fleiss.left_out", help_text="Of step 1.")


class ScopeSerializer(serializers.Serializer):
    assisted = serializers.BooleanField(default=False, help_text="Count assisted work too.")


class NamesSerializer(serializers.Serializer):
    names = serializers.BooleanField(default=False, help_text="Give the coders' names.")


class DisputeQuerySerializer(ScopeSerializer, NamesSerializer):
    step = serializers.IntegerField(min_value=1, max_value=3, default=1)
    coders = serializers.ListField(
        child=serializers.CharField(), default=list, help_text="Only these, by id. Repeat it."
    )


class LabelSerializer(serializers.Serializer):
    coder = serializers.CharField()
    label = serializers.CharField(allow_null=True)  # type: ignore[assignment]
    note = serializers.CharField()


class DisputeSerializer(serializers.Serializer):
    first = serializers.ListField(source="first_references", child=serializers.CharField())
    second = serializers.ListField(source="second_references", child=serializers.CharField())
    items = serializers.IntegerField(help_text="How many passages, or pairs of them, this is.")
    labels = LabelSerializer(many=True)


class Agreement(Route):
    serializer_class = AgreementSerializer

    @extend_schema(parameters=[ScopeSerializer])
    def get(self, request: Request, collection_id: int) -> Response:
        """Get the agreement on each step of a collection."""
        member, collection = open_collection(self.user, collection_id)
        return self.show(agreement_report(member, collection, **self.query(ScopeSerializer)))


class ProjectAgreement(Route):
    serializer_class = AgreementSerializer

    @extend_schema(parameters=[ScopeSerializer])
    def get(self, request: Request, project_id: int) -> Response:
        """Get the agreement on each step, pooled over a project's collections."""
        return self.show(
            project_report(open_project(self.user, project_id), **self.query(ScopeSerializer))
        )


class Disagreements(Route):
    serializer_class = DisputeSerializer

    @extend_schema(parameters=[DisputeQuerySerializer], responses=serializer_class(many=True))
    def get(self, request: Request, collection_id: int) -> Response:
        """List the items of a step on which coders differ."""
        member, collection = open_collection(self.user, collection_id)
        disputes = Disputes(member, collection, **self.query(DisputeQuerySerializer))
        return self.show_page(disputes.found, disputes.described)


class Labels(Route):
    @extend_schema(parameters=[ScopeSerializer], responses={(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request, collection_id: int) -> HttpResponse:
        """Download everyone's answers to step 1, as the `agreement` command reads them."""
        return labels_download(
            *open_collection(self.user, collection_id), **self.query(ScopeSerializer)
        )
