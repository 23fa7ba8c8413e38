"""The storyline/1 format."""

from pathlib import Path
from typing import Any

import msgspec

from incidentweave.errors import InputError, located_in
from incidentweave.formats import json_file
from incidentweave.storyline import Written

FORMAT = "storyline/1"


def read_storyline(path: str | Path) -> Written:
    with located_in(path):
        data = json_file.decode(json_file.read_bytes(Path(path)), FORMAT)
        storyline = json_file.convert(data, Written)
        for entry in storyline.entries:
            if entry.end and entry.end < entry.date:
                raise InputError(f"the entry for {entry.date} ends before that, on {entry.end}")
            if entry.ranks and not len(entry.ranks) == len(entry.text) == len(entry.passages):
                raise InputError(
                    f"the entry for {entry.date} needs a rank and a passage a sentence"
                )
        return storyline


def save_storyline(storyline: Written, path: str | Path) -> None:
    json_file.write_bytes(Path(path), encode_storyline(storyline))


def encode_storyline(storyline: Written) -> bytes:
    return json_file.encode(storyline_to_data(storyline))


def storyline_to_data(storyline: Written) -> dict[str, Any]:
    header = {"format": FORMAT, "collection": "", "system": "", "parameters": {}}
    return header | msgspec.to_builtins(storyline)
