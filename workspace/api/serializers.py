from typing import Any

from rest_framework import serializers

from workspace.models import Collection, Invitation, Job, Member, PersonalToken, Project


def id_field(**options: Any) -> serializers.IntegerField:
    """A row's id, within what a database can be asked for."""
    return serializers.IntegerField(min_value=1, max_value=2**62, **options)


class TokenSerializer(serializers.ModelSerializer):
    class Meta:
        model = PersonalToken
        fields = ["id", "name", "created_at"]


class NewTokenSerializer(TokenSerializer):
    secret = serializers.CharField(read_only=True, help_text="Shown only this once.")

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "secret"]


class ProjectSerializer(serializers.ModelSerializer):
    class Meta:
        model = Project
        fields = [
            "id", "name", "subject", "guidelines", "ranks_candidates", "is_sample", "created_at",
        ]  # fmt: skip
        read_only_fields = ["is_sample"]


class MemberSerializer(serializers.ModelSerializer):
    username = serializers.CharField(source="user.username", read_only=True)

    class Meta:
        model = Member
        fields = ["id", "username", "role"]


class InvitationSerializer(serializers.ModelSerializer):
    class Meta:
        model = Invitation
        fields = ["id", "role", "expires_at"]
        read_only_fields = ["expires_at"]


class NewInvitationSerializer(InvitationSerializer):
    link = serializers.URLField(read_only=True, help_text="Shown only this once.")

    class Meta(InvitationSerializer.Meta):
        fields = [*InvitationSerializer.Meta.fields, "link"]


class PasswordResetSerializer(serializers.Serializer):
    link = serializers.URLField(help_text="Shown only this once.")
    expires_at = serializers.DateTimeField()


class CollectionSerializer(serializers.ModelSerializer):
    class Meta:
        model = Collection
        fields = ["id", "project", "name", "query", "document_count", "passage_count", "created_at"]


class DocumentSerializer(serializers.Serializer):
    id = serializers.CharField()
    title = serializers.CharField()
    published = serializers.CharField(allow_null=True)
    source = serializers.CharField()  # type: ignore[assignment]
    passages = serializers.ListField(child=serializers.CharField())


class JobSerializer(serializers.ModelSerializer):
    class Meta:
        model = Job
        fields = [
            "id", "project", "collection", "kind", "title", "state", "progress", "stage", "result",
            "error", "created_at", "finished_at",
        ]  # fmt: skip


class KeysSerializer(serializers.Serializer):
    keys = serializers.DictField(
        child=serializers.CharField(max_length=20), help_text="By the name of the button."
    )

    def validate_keys(self, keys: dict[str, str]) -> dict[str, str]:
        if sum(map(len, keys)) > 10_000:
            raise serializers.ValidationError("There are not this many buttons.")
        return keys
