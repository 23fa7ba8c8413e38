"""The storyline/1 format."""

from pathlib import Path
from typing import Any

import msgspec

from incidentweave.errors import located_in
from incidentweave.formats import files, json_file
from incidentweave.storyline import Storyline, Written

FORMAT = "storyline/1"


def read_storyline(path: str | Path) -> Storyline:
    """The entries alone, whichever program wrote them."""
    with located_in(path):
        data = json_file.decode(files.read_bytes(Path(path)), FORMAT)
        return json_file.convert(data, Storyline)


def save_storyline(storyline: Written, path: str | Path) -> None:
    files.write_bytes(Path(path), encode_storyline(storyline))


def encode_storyline(storyline: Written) -> bytes:
    return json_file.encode(storyline_to_data(storyline))


def storyline_to_data(storyline: Written) -> dict[str, Any]:
    header = {"format": FORMAT, "collection": "", "system": "", "parameters": {}}
    return header | msgspec.to_builtins(storyline)
