"""Add a network or storyline file to a collection: one that was exported, or made elsewhere."""

from typing import IO

import msgspec

from annotation.models import Network, NetworkKind
from annotation.networks import store_at_once
from incidentweave.errors import InputError
from incidentweave.formats import json_file, network_json, storyline_json
from incidentweave.formats.news.text import one_line
from incidentweave.storyline import Written
from threading_app.models import Storyline, StorylineKind
from threading_app.storylines.storage import sizes_of
from workspace.collections import references_by_id
from workspace.models import Collection, Member
from workspace.roles import Right

_DETAILS = "system", "parameters", "notices", "aspects"


def add_file(
    *, member: Member, collection: Collection, file: IO[bytes], name: str
) -> Network | Storyline:
    member.require(Right.MANAGE)
    name = one_line(name)[:200] or "Added from a file"
    references = set(references_by_id(collection).values())
    if len(content := file.read(json_file.MAX_BYTES + 1)) > json_file.MAX_BYTES:
        raise InputError(json_file.TOO_LARGE)
    data = json_file.decode(content, network_json.FORMAT, storyline_json.FORMAT)
    if data["format"] == storyline_json.FORMAT:
        return _add_storyline(collection, json_file.convert(data, Written), name, references)
    network = network_json.network_from_data(data)
    network.check(references)
    kind = NetworkKind.LABEL_SET if network.in_progress else NetworkKind.RUN
    return store_at_once(collection=collection, source=network, kind=kind, name=name)


def _add_storyline(
    collection: Collection, source: Written, name: str, references: set[str]
) -> Storyline:
    for entry in source.entries:
        if unknown := set(entry.passages) - references:
            raise InputError(f"unknown passage reference {min(unknown)!r}")
        if entry.end and entry.end < entry.date:
            raise InputError(f"the entry of {entry.date} ends before it starts")
        if entry.ranks and not len(entry.ranks) == len(entry.text) == len(entry.passages):
            raise InputError(f"the entry of {entry.date} needs a rank and a passage for each text")
    data = msgspec.to_builtins(source)
    return collection.storylines.create(
        kind=StorylineKind.RUN if source.system else StorylineKind.IMPORTED,
        name=source.name or name,
        entries=data["entries"],
        details={key: data[key] for key in _DETAILS if key in data},
        **sizes_of(source),
    )
