"""What pages and the API accept, checked in one place."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from django.core.files.base import ContentFile, File
from rest_framework import serializers

from exchange.search.hits import ORDERS, Search
from incidentweave.errors import InputError
from incidentweave.formats.news.found import DATE_ORDERS, NO_COLUMN, PARTS, Choices
from incidentweave.formats.news.text import ENCODINGS, OTHER_ENCODINGS
from incidentweave.identifiers import MAX_IDENTIFIER_LENGTH
from incidentweave.text.queries import MAX_LENGTH
from workspace.api.serializers import id_field


def _optional_text(help_text: str, max_length: int = MAX_IDENTIFIER_LENGTH) -> Any:
    return serializers.CharField(
        required=False, allow_blank=True, max_length=max_length, help_text=help_text
    )


def _column() -> Any:
    return _optional_text(f"A heading, or {NO_COLUMN} for none. By default it is guessed.")


class ChoicesSerializer(serializers.Serializer):
    name = _optional_text("Of the new collection.")
    text_column = _column()
    title_column = _column()
    date_column = _column()
    source_column = _column()
    id_column = _column()
    date_order = serializers.ChoiceField(DATE_ORDERS, required=False, allow_blank=True)
    encoding = serializers.ChoiceField(
        ENCODINGS + OTHER_ENCODINGS, required=False, allow_blank=True
    )


class ImportSerializer(ChoicesSerializer):
    files = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True), required=False
    )
    paths = _optional_text("The path of each file in its folder, one on each line.", 2**20)
    text = _optional_text("Pasted text, read like a file.", 2**21)


class SearchSerializer(serializers.Serializer):
    q = _optional_text("With none, every article is a hit.", MAX_LENGTH)
    any_word = serializers.BooleanField(required=False, help_text="By default, all must match.")
    since = serializers.DateField(required=False)
    until = serializers.DateField(required=False)
    source = _optional_text("Part of the source's name.")
    collection = id_field(required=False)
    order = serializers.ChoiceField(list(ORDERS), required=False)


class SelectionSerializer(SearchSerializer):
    name = _optional_text("By default, the query.")
    top = serializers.IntegerField(
        min_value=1, default=10, allow_null=True, help_text="null takes all the hits."
    )
    documents = serializers.ListField(
        child=serializers.IntegerField(), required=False, help_text="Ids, in place of the hits."
    )


class FileSerializer(serializers.Serializer):
    file = serializers.FileField()


class HeirSerializer(serializers.Serializer):
    stand_in_id = serializers.IntegerField(help_text="The archived person's id as a member.")
    heir_id = serializers.IntegerField(help_text="The id of the member who gets their work.")


def checked(serializer: type[serializers.Serializer], data: Mapping[str, Any]) -> dict[str, Any]:
    """For pages, which show one plain message."""
    reader = serializer(data=data)
    if not reader.is_valid():
        name, messages = next(iter(reader.errors.items()))
        cause = messages[0] if isinstance(messages, list) else "one of them is not valid"
        raise InputError(f"{'the query' if name == 'q' else name}: {cause}")
    return reader.validated_data


def as_choices(data: Mapping[str, Any]) -> Choices:
    return Choices(
        name=" ".join(data.get("name", "").split()),
        columns={part: name for part in PARTS if (name := data.get(f"{part}_column"))},
        date_order=data.get("date_order") or None,
        encoding=data.get("encoding", ""),
    )


def as_upload(data: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments of `start_import` and `start_preview`."""
    files: list[File] = list(data.get("files", ()))
    paths = data.get("paths", "").splitlines()
    if text := data.get("text"):
        files.append(ContentFile(text.encode(), "Pasted text"))
        paths.append("Pasted text")
    return {"files": files, "paths": paths, "choices": as_choices(data)}


def as_search(data: Mapping[str, Any]) -> Search:
    return Search(**{each.name: data[each.name] for each in fields(Search) if each.name in data})
