from typing import get_args

from rest_framework import serializers

from incidentweave.experiments.options import OBJECTIVES
from incidentweave.incidents.systems import DEFAULT_SYSTEM, SYSTEMS
from incidentweave.measures.comparison import MEASURES_BY_KEY
from incidentweave.measures.network_scores import Level
from threading_app.models import TrainedModel

SYSTEM_NAMES = list(SYSTEMS)


class SystemSerializer(serializers.Serializer):
    name = serializers.CharField()
    description = serializers.CharField()
    max_passages = serializers.IntegerField()
    parameters = serializers.DictField(source="parameter_schema", help_text="Each as JSON Schema.")


class RunSerializer(serializers.Serializer):
    system = serializers.ChoiceField(SYSTEM_NAMES, default=DEFAULT_SYSTEM)
    parameters = serializers.DictField(required=False)
    given_relevant = serializers.BooleanField(default=False, help_text="Take step 1 from the gold.")
    seed = serializers.IntegerField(required=False)
    model = serializers.IntegerField(
        required=False, allow_null=True, help_text="A trained model. Default: weave as shipped."
    )


class GoldSerializer(serializers.Serializer):
    collections = serializers.ListField(
        child=serializers.IntegerField(), required=False, help_text="Default: all that have gold."
    )


class ExperimentSerializer(GoldSerializer):
    systems = serializers.ListField(
        child=serializers.ChoiceField(SYSTEM_NAMES),
        required=False,
        help_text="To compare with the baseline. Default: three-stage.",
    )
    objectives = serializers.ListField(
        child=serializers.ChoiceField(OBJECTIVES), required=False, allow_empty=False
    )
    given_relevant = serializers.BooleanField(default=False, help_text="Take step 1 from the gold.")
    seed = serializers.IntegerField(required=False)


class TrainedModelSerializer(serializers.ModelSerializer):
    class Meta:
        model = TrainedModel
        fields = ["id", "project", "name", "trained_on", "report", "created_at"]


class IncidentSerializer(serializers.Serializer):
    id = serializers.CharField()
    title = serializers.CharField()
    topic = serializers.CharField(help_text="Empty if the network gives none.")
    size = serializers.IntegerField(help_text="The number of its passages.")
    first_reported = serializers.DateField(allow_null=True)
    date = serializers.CharField(help_text="A day, month or year, or two days joined by a slash.")
    date_is_stated = serializers.BooleanField(help_text="If not, it is that of the first report.")
    place = serializers.CharField()
    key_passage = serializers.CharField(help_text="The reference of the most telling passage.")


class ComparisonQuerySerializer(serializers.Serializer):
    reference = serializers.IntegerField(required=False, help_text="A network. Default: the gold.")
    level = serializers.ChoiceField(get_args(Level), default="incident")


class ScoresSerializer(serializers.Serializer):
    def get_fields(self) -> dict[str, serializers.Field]:
        return {
            measure.key: serializers.FloatField(allow_null=True, help_text=measure.meaning)
            for measure in MEASURES_BY_KEY.values()
        }


class ComparisonSerializer(serializers.Serializer):
    scores = ScoresSerializer(source="comparison.scores")
    one_cluster = ScoresSerializer(source="comparison.one_cluster")
    one_per_document = ScoresSerializer(source="comparison.one_per_document")
    passages_counted = serializers.IntegerField(source="comparison.passages_counted")
    seen_in_training = serializers.BooleanField(
        help_text="The run's model was trained on some of these articles, which flatters it."
    )
