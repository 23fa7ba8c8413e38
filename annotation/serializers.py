"""Decisions and networks, as the API reads and shows them."""

from typing import Any

from rest_framework import serializers

from annotation.decisions import DECISION_KINDS
from annotation.models import Answer, Decision, Network
from incidentweave.identifiers import MAX_IDENTIFIER_LENGTH
from incidentweave.network import LINK_TYPES
from workspace.api.base import checked

MAX_PASSAGES = 10_000
MAX_IN_A_BATCH = 2000
LONGEST_PAUSE_SECONDS = 120


def _incident(help_text: str = "An incident's id.") -> serializers.CharField:
    return serializers.CharField(max_length=MAX_IDENTIFIER_LENGTH, help_text=help_text)


def _passage(required: bool = True) -> serializers.CharField:
    return serializers.CharField(
        max_length=MAX_IDENTIFIER_LENGTH + 10,
        trim_whitespace=False,
        required=required,
        help_text="`<document id>#<index from 0>`",
    )


class DecisionSerializer(serializers.Serializer):
    kind = serializers.ChoiceField(DECISION_KINDS)
    key = serializers.CharField(
        max_length=64, required=False, help_text="Send the same key on a retry, and it counts once."
    )
    seconds = serializers.FloatField(
        min_value=0, required=False, help_text="How long it took to decide, for the pace."
    )

    def validate_seconds(self, seconds: float) -> float | None:
        """After a longer pause, the person was away."""
        return seconds if seconds <= LONGEST_PAUSE_SECONDS else None


class PassageDecisionSerializer(DecisionSerializer):
    passage = _passage(required=False)
    passages = serializers.ListField(
        child=_passage(),
        required=False,
        max_length=MAX_PASSAGES,
        help_text="Several, in place of `passage`.",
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


class MarkSerializer(DecisionSerializer):
    incident = _incident()
    is_key = serializers.BooleanField()


class ForgetSerializer(DecisionSerializer):
    source = _incident()  # type: ignore[assignment]
    target = _incident()


class LinkSerializer(ForgetSerializer):
    linked = serializers.BooleanField(help_text="False records that the pair has no link.")
    type = serializers.ChoiceField(LINK_TYPES, required=False, allow_null=True)


class NoteSerializer(DecisionSerializer):
    passage = _passage()
    text = serializers.CharField(max_length=2000, allow_blank=True, help_text="Blank removes it.")


class BatchSerializer(DecisionSerializer):
    decisions = serializers.ListField(
        child=serializers.DictField(),
        min_length=1,
        max_length=MAX_IN_A_BATCH,
        help_text="Of any kind but batch, undo and redo, and without `key` or `seconds`.",
    )

    def validate_decisions(self, decisions: list[dict[str, Any]]) -> list[dict[str, Any]]:
        for each in decisions:
            if each.get("kind") in ("batch", "undo", "redo") or each.keys() & {"key", "seconds"}:
                raise serializers.ValidationError(self.fields["decisions"].help_text)
        return [read_decision(each) for each in decisions]


class ReversalSerializer(DecisionSerializer):
    of = serializers.CharField(
        max_length=64, required=False, help_text="Refuse unless this decision's key is the next."
    )


class UndoSerializer(ReversalSerializer):
    pass


class RedoSerializer(ReversalSerializer):
    pass


DECISION_SERIALIZERS: dict[str, type[serializers.Serializer]] = {
    "judge": JudgeSerializer,
    "group": GroupSerializer,
    "name": NameSerializer,
    "link": LinkSerializer,
    "forget": ForgetSerializer,
    "mark": MarkSerializer,
    "note": NoteSerializer,
    "batch": BatchSerializer,
    "undo": UndoSerializer,
    "redo": RedoSerializer,
}


def read_decision(data: Any) -> dict[str, Any]:
    """With no kind that we know, the plain serializer says what is wrong."""
    kind = str(data.get("kind")) if isinstance(data, dict) else ""
    return checked(DECISION_SERIALIZERS.get(kind, DecisionSerializer)(data=data))


class ReceiptSerializer(serializers.Serializer):
    applied = serializers.BooleanField(help_text="False when this key was applied before.")


class PastDecisionSerializer(serializers.ModelSerializer):
    made_by = serializers.CharField()

    class Meta:
        model = Decision
        fields = ["key", "content", "seconds", "made_by", "made_at"]


class NetworkSerializer(serializers.ModelSerializer):
    judged_count = serializers.IntegerField()
    relevant_count = serializers.IntegerField()
    incident_count = serializers.IntegerField()
    link_count = serializers.IntegerField()

    class Meta:
        model = Network
        fields = [
            "id", "collection", "kind", "name", "system", "parameters", "created_at",
            "version", "is_assisted", "is_finished",
            "judged_count", "relevant_count", "incident_count", "link_count",
        ]  # fmt: skip
