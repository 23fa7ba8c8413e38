"""CSV and TSV."""

import csv
from collections import Counter

from incidentweave.errors import InputError
from incidentweave.formats.csv_text import SEPARATORS, find_separator, first_rows, row_reader
from incidentweave.formats.news.columns import parts_named
from incidentweave.formats.news.found import Choices, Found
from incidentweave.formats.news.tables import read_grid
from incidentweave.formats.sheets import ARTICLE_COLUMNS, unguarded


def has_header(text: str) -> bool:
    """Whether text that is not called .csv starts like a table of articles."""
    for separator in SEPARATORS:
        for row in first_rows(text[:2000], separator)[:5]:
            if len(named := parts_named(row)) > 1 and "text" in named:
                return True
    return False


def read(text: str, choices: Choices) -> Found:
    separator = find_separator(text, _fit)
    rows = _rows(text, separator)
    kind = "TSV" if separator == "\t" else "CSV"
    header = max(rows[:30], key=lambda row: len(parts_named(row)), default=[])
    if parts_named(header):
        for number, row in enumerate(rows, 1):
            if any(cell.strip() for cell in row[len(header) :]) and number > rows.index(header):
                raise InputError(
                    f"row {number} has {len(row)} cells, but the header has {len(header)}; "
                    f"put quotes round any cell that holds {separator!r}"
                )
    if header == ARTICLE_COLUMNS:
        rows = [list(map(unguarded, row)) for row in rows]
    return read_grid(kind, rows, choices)


def _rows(text: str, separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    try:
        rows.extend(row_reader(text, separator))
    except csv.Error:
        if separator == "\t":  # Many programs write TSV with no quoting at all.
            return [line.split("\t") for line in text.split("\n")]
        raise InputError(
            f"row {len(rows) + 1} has a quotation mark that is not closed, or not doubled"
        ) from None
    return rows


def _fit(rows: list[list[str]]) -> tuple[int, float]:
    """The right separator finds known headings, and gives rows of one width."""
    if not rows:
        return 0, 0
    width, count = Counter(map(len, rows)).most_common(1)[0]
    share = count / len(rows)
    return max(len(parts_named(row)) for row in rows), share if width > 1 else share / 2
