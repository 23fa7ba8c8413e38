from typing import Any

from rest_framework import serializers

from incidentweave.storylines.systems import DEFAULT_SYSTEM, SYSTEMS
from threading_app.models import Storyline
from threading_app.storylines.references import MAX_LINE_LENGTH, MAX_NAME_LENGTH

_SYSTEMS = f"One of: {', '.join(SYSTEMS)}."


def _most(what: str) -> serializers.IntegerField:
    return serializers.IntegerField(required=False, allow_null=True, help_text=f"The most {what}.")


class StorylineSystemSerializer(serializers.Serializer):
    name = serializers.CharField()
    description = serializers.CharField()
    parameters = serializers.DictField(source="parameter_schema", help_text="Each as JSON Schema.")


class StorylineRunSerializer(serializers.Serializer):
    system = serializers.CharField(default=DEFAULT_SYSTEM, help_text=_SYSTEMS)
    parameters = serializers.DictField(required=False)
    dates = _most("dates")
    per_date = _most("sentences for a date")
    words = _most("words")
    start = serializers.DateField(required=False, allow_null=True)
    end = serializers.DateField(required=False, allow_null=True)
    seed = serializers.IntegerField(required=False)


class StorylineSerializer(serializers.ModelSerializer):
    kind = serializers.CharField(read_only=True, help_text="run, imported or person.")
    author = serializers.CharField(source="author.username", read_only=True, allow_null=True)
    name = serializers.CharField(max_length=MAX_NAME_LENGTH, required=False)

    class Meta:
        model = Storyline
        read_only_fields = ["id", "collection", "date_count", "sentence_count", "word_count"]
        fields = [*read_only_fields, "kind", "name", "author", "is_finished"]


class NewReferenceSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH, required=False)
    copy_of = serializers.IntegerField(required=False, help_text="A storyline to start from.")


class LineSerializer(serializers.Serializer):
    id = serializers.CharField(max_length=64, help_text="Of your choice.")
    date = serializers.DateField()
    end = serializers.DateField(required=False, allow_null=True)
    text = serializers.CharField(
        max_length=MAX_LINE_LENGTH, allow_blank=True, trim_whitespace=False
    )
    passage = serializers.CharField(required=False, allow_null=True)


class LineEditSerializer(LineSerializer):
    key = serializers.CharField(max_length=64, help_text="A change with a used key is ignored.")
    remove = serializers.BooleanField(default=False)

    def get_fields(self) -> dict[str, serializers.Field]:
        fields = super().get_fields()
        fields["date"].required = fields["text"].required = False
        return fields

    def validate(self, values: dict[str, Any]) -> dict[str, Any]:
        if not values["remove"] and not {"date", "text"} <= values.keys():
            raise serializers.ValidationError("A line needs a date and a text.")
        return values


class LengthQuerySerializer(serializers.Serializer):
    sentences = serializers.IntegerField(
        required=False, min_value=1, help_text="For a run. Default: the length that was asked for."
    )


class ReferenceQuerySerializer(serializers.Serializer):
    reference = serializers.IntegerField(
        required=False, help_text="A storyline of the same collection. Default: the first other."
    )


class StorylineScoreSerializer(serializers.Serializer):
    key = serializers.CharField()
    name = serializers.CharField()
    meaning = serializers.CharField()
    precision = serializers.FloatField()
    recall = serializers.FloatField()
    f1 = serializers.FloatField()


class StorylineComparisonSerializer(serializers.Serializer):
    collections = serializers.ListField(
        child=serializers.IntegerField(), required=False, help_text="Default: all with references."
    )
    systems = serializers.ListField(
        child=serializers.CharField(help_text=_SYSTEMS), required=False, help_text="Default: all."
    )
    sweeps_chi = serializers.BooleanField(default=True)
    margin = serializers.IntegerField(
        required=False, help_text="Days read beyond a reference's ends."
    )
    seed = serializers.IntegerField(required=False)
