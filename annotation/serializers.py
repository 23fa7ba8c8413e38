from rest_framework import serializers

from annotation.decisions import DECISION_KINDS
from annotation.models import Answer, Network
from incidentweave.identifiers import MAX_IDENTIFIER_LENGTH
from incidentweave.network import LINK_TYPES
from workspace.api.serializers import DocumentSerializer


def _incident(help_text: str = "An incident's id.") -> serializers.CharField:
    return serializers.CharField(max_length=MAX_IDENTIFIER_LENGTH, help_text=help_text)


class DecisionSerializer(serializers.Serializer):
    kind = serializers.ChoiceField(DECISION_KINDS)
    key = serializers.CharField(
        max_length=64, required=False, help_text="Send the same key on a retry, and it counts once."
    )


class PassageDecisionSerializer(DecisionSerializer):
    passage = serializers.CharField(
        max_length=MAX_IDENTIFIER_LENGTH + 10,
        trim_whitespace=False,
        help_text="`<document id>#<index from 0>`",
    )
    remove_links = serializers.BooleanField(
        required=False, help_text="Go ahead even if this empties an incident that has links."
    )


class JudgeSerializer(PassageDecisionSerializer):
    answer = serializers.ChoiceField(Answer.choices)


class GroupSerializer(PassageDecisionSerializer):
    incident = _incident("An id of your choice. A new one starts an incident.")


class NameSerializer(DecisionSerializer):
    incident = _incident()
    label = serializers.CharField(max_length=200, allow_blank=True)  # type: ignore[assignment]


class LinkSerializer(DecisionSerializer):
    source = _incident()  # type: ignore[assignment]
    target = _incident()
    linked = serializers.BooleanField(help_text="False records that the pair has no link.")
    type = serializers.ChoiceField(LINK_TYPES, required=False, allow_null=True)


DECISION_SERIALIZERS: dict[str, type[serializers.Serializer]] = {
    "judge": JudgeSerializer,
    "group": GroupSerializer,
    "name": NameSerializer,
    "link": LinkSerializer,
}


class ReceiptSerializer(serializers.Serializer):
    applied = serializers.BooleanField(help_text="False when this key was applied before.")


class WorkbenchSerializer(serializers.Serializer):
    documents = DocumentSerializer(many=True)
    network = serializers.DictField(help_text="Your own, in the incident-network/1 format.")


class NetworkSerializer(serializers.ModelSerializer):
    judged_count = serializers.IntegerField()
    relevant_count = serializers.IntegerField()
    incident_count = serializers.IntegerField()
    link_count = serializers.IntegerField()

    class Meta:
        model = Network
        fields = [
            "id", "collection", "kind", "name", "system", "parameters", "created_at",
            "judged_count", "relevant_count", "incident_count", "link_count",
        ]  # fmt: skip


class IncidentSerializer(serializers.Serializer):
    id = serializers.CharField(source="key")
    title = serializers.CharField()
    topic = serializers.CharField()
    size = serializers.IntegerField(help_text="The number of its passages.")
    first_reported = serializers.DateField(allow_null=True)
    date = serializers.CharField(help_text="A day, month or year, or two days joined by a slash.")
    date_is_stated = serializers.BooleanField(help_text="If not, it is that of the first report.")
    place = serializers.CharField()
    key_passage = serializers.CharField(help_text="The reference of the most telling passage.")


class KappaSerializer(serializers.Serializer):
    kappa = serializers.FloatField(allow_null=True)
    observed = serializers.FloatField(allow_null=True)
    expected = serializers.FloatField(allow_null=True)
    items = serializers.IntegerField()


class CoderSerializer(serializers.Serializer):
    network = serializers.IntegerField(source="network.pk")
    name = serializers.CharField(source="network.name")
    yes = serializers.IntegerField()
    no = serializers.IntegerField()
    unsure = serializers.IntegerField()
    unjudged = serializers.IntegerField()
    has_seen_others = serializers.BooleanField()
    can_see_gold = serializers.BooleanField()


class CoderPairSerializer(serializers.Serializer):
    first = serializers.IntegerField(source="first.pk")
    second = serializers.IntegerField(source="second.pk")
    agreement = KappaSerializer()


class AgreementSerializer(serializers.Serializer):
    coders = CoderSerializer(many=True)
    cohen = CoderPairSerializer(many=True)
    fleiss = KappaSerializer()
    left_out = serializers.IntegerField()
