"""Rows from text whose cells are parted by commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections.abc import Callable
from itertools import islice
from typing import Any

from incidentweave.formats.files import MAX_BYTES

SEPARATORS = "\t,;|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\n])"?(?=\n)', re.IGNORECASE)  # Excel's
_SAMPLE_LENGTH, _SAMPLE_ROWS = 200_000, 50

csv.field_size_limit(MAX_BYTES)


def find_separator(text: str, fit: Callable[[list[list[str]]], Any]) -> str:
    """The one that the text states, or else the one whose first rows have the greatest `fit`."""
    if stated := _SEPARATOR_LINE.match(text):
        return stated[1]
    return max(SEPARATORS, key=lambda each: fit(first_rows(text, each)))


def first_rows(text: str, separator: str) -> list[list[str]]:
    rows = row_reader(text[:_SAMPLE_LENGTH], separator, strict=False)
    return list(islice(filter(any, rows), _SAMPLE_ROWS))


def row_reader(text: str, separator: str, *, strict: bool = True) -> "csv.Reader":  # type: ignore[name-defined]
    """A line that states the separator is read as an empty row."""
    lines = io.StringIO(text)
    if stated := _SEPARATOR_LINE.match(text):
        lines.seek(stated.end())
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
