from typing import get_args

from rest_framework import serializers

from incidentweave.incidents.systems import DEFAULT_SYSTEM, SYSTEMS
from incidentweave.measures.comparison import MEASURES
from incidentweave.measures.network_scores import Level


class SystemSerializer(serializers.Serializer):
    name = serializers.CharField()
    description = serializers.CharField()
    max_passages = serializers.IntegerField()
    parameters = serializers.DictField(source="parameter_schema", help_text="Each as JSON Schema.")


class RunSerializer(serializers.Serializer):
    system = serializers.ChoiceField(list(SYSTEMS), default=DEFAULT_SYSTEM)
    parameters = serializers.DictField(required=False)
    given_relevant = serializers.BooleanField(default=False, help_text="Take step 1 from the gold.")


class ComparisonQuerySerializer(serializers.Serializer):
    reference = serializers.IntegerField(required=False, help_text="A network. Default: the gold.")
    level = serializers.ChoiceField(get_args(Level), default="incident")


class ScoresSerializer(serializers.Serializer):
    def get_fields(self) -> dict[str, serializers.Field]:
        return {
            measure.key: serializers.FloatField(allow_null=True, help_text=measure.meaning)
            for measures in MEASURES.values()
            for measure in measures
        }


class ComparisonSerializer(serializers.Serializer):
    scores = ScoresSerializer(source="comparison.scores")
    one_cluster = ScoresSerializer(source="comparison.one_cluster")
    one_per_document = ScoresSerializer(source="comparison.one_per_document")
    passages_counted = serializers.IntegerField(source="comparison.passages_counted")
