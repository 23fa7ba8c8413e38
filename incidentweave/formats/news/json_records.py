"""JSON and JSON Lines with an object for each article, as scrapers and news APIs write them."""

import json
import re
from collections.abc import Iterator
from typing import Any

from incidentweave.errors import InputError
from incidentweave.formats import json_file
from incidentweave.formats.news.columns import Cell, parts_named
from incidentweave.formats.news.found import Choices, Found
from incidentweave.formats.news.tables import MAX_COLUMNS, read_rows

_SPACE = re.compile(r"\s*")
_DEPTH = 4


def read(text: str, choices: Choices) -> Found:
    values = list(_values(text))
    records = [record for value in values for record in _records(value, _DEPTH)]
    if not records:
        raise InputError("it names no format, and holds no objects that could be articles")
    flat = [dict(_flatten(record, "", _DEPTH)) for record in records]
    headings = list(dict.fromkeys(key for record in flat for key in record))
    if len(headings) > MAX_COLUMNS:
        raise InputError(f"its objects have more than {MAX_COLUMNS:,} different keys")
    rows = [
        (f"record {number}", [record.get(key, "") for key in headings])
        for number, record in enumerate(flat, 1)
    ]
    return read_rows("JSON Lines" if len(values) > 1 else "JSON", headings, rows, choices)


def _values(text: str) -> Iterator[Any]:
    decoder = json.JSONDecoder(strict=False, parse_int=str, parse_float=str)
    position = 0
    with json_file.plain_errors():
        while (position := _SPACE.match(text, position).end()) < len(text):  # type: ignore[union-attr]
            value, position = decoder.raw_decode(text, position)
            yield value


def _records(value: Any, depth: int) -> list[dict[str, Any]]:
    """The articles in a value: itself, its items, or the longest list that it wraps."""
    if isinstance(value, list):
        return [item for item in value if isinstance(item, dict)]
    if not isinstance(value, dict) or not depth:
        return []
    own = [key for key, each in value.items() if isinstance(_cell(each), str | list)]
    if {"text", "title"} <= parts_named(own):
        return [value]
    inner = list(value.values())
    if len(inner) > 1 and all(isinstance(each, dict) for each in inner):
        if all(key.isdigit() for each in inner for key in each):  # pandas writes by column
            return [{name: each.get(row) for name, each in value.items()} for row in inner[0]]
        if all("text" in parts_named(list(each)) for each in inner):  # keyed by id
            return [{"id": key} | each for key, each in value.items()]
    wrapped = max((_records(each, depth - 1) for each in inner), key=len, default=[])
    is_list_of_articles = wrapped and "text" in parts_named(
        [key for key, _ in _flatten(wrapped[0], "", _DEPTH)]
    )
    if is_list_of_articles and not any(wrapped[0] is each for each in inner):
        return wrapped
    return wrapped if len(wrapped) > 1 and "text" not in parts_named(own) else [value]


def _flatten(record: dict[str, Any], prefix: str, depth: int) -> Iterator[tuple[str, Cell]]:
    for key, value in record.items():
        if isinstance(value, dict) and depth:
            yield from _flatten(value, f"{prefix}{key}.", depth - 1)
        elif (cell := _cell(value)) is not None:
            yield (prefix + key).encode(errors="replace").decode(), cell


def _cell(value: Any) -> Cell | None:
    is_paragraphs = isinstance(value, list) and all(isinstance(item, str) for item in value)
    return value if isinstance(value, str) or is_paragraphs else None
