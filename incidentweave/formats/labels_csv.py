"""A table of labels, with the columns item, annotator and label, as spreadsheets save it."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cache
from pathlib import Path

from incidentweave.errors import InputError, located_in
from incidentweave.formats.csv_text import find_separator, first_rows, row_reader
from incidentweave.formats.files import read_bytes
from incidentweave.formats.news.text import decode
from incidentweave.formats.sheets import Sheet, encode_csv

COLUMNS = "item", "annotator", "label"
# What people, spreadsheets, R and pandas write where there is no label.
MISSING_LABELS = frozenset({"", "unsure", "na", "n/a", "#n/a", "nan", "null", "<na>"})
MAX_CELLS = 20_000_000  # items times annotators
MAX_ANNOTATORS = 2000
MAX_LABELS = 1000

_NUMBER = re.compile(r"[+-]?(?:0|[1-9]\d{0,14})(?:\.\d+|,\d\d?)?")
_INVISIBLE = re.compile("[\0\xad\u200b\u200e\u200f\u2060\ufeff]")
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|[A-Z/0]+[!?])")

Labels = dict[str, dict[str, str | None]]  # by annotator, then by item; None is a missing label


def read_labels(path: Path) -> Labels:
    """Spaces around a cell never matter, nor does the case of a label or of an annotator."""
    with located_in(path):
        content = read_bytes(path)
        try:
            text, _ = decode(content)
        except InputError:
            raise InputError('it is not a text file; save it as "CSV UTF-8"') from None
        try:
            labels = _collect(_records(text))
        except csv.Error as error:
            raise InputError(f"it is not a valid CSV file ({error}); check its quotes") from None
        _check_size(labels)
    return labels


def encode_labels(rows: Iterable[tuple[str, str, str]]) -> bytes:
    return encode_csv(Sheet(COLUMNS, list(rows)))


def _tidy(cell: str) -> str:
    """Cells that look the same become the same."""
    return " ".join(unicodedata.normalize("NFKC", _INVISIBLE.sub("", cell)).split())


def _has_header(rows: list[list[str]]) -> bool:
    return any(set(COLUMNS) <= {_tidy(cell).casefold() for cell in row} for row in rows)


def _separator(text: str) -> str:
    if _has_header(first_rows(text, separator := find_separator(text, _has_header))):
        return separator
    start = text.strip().partition("\n")[0].strip()[:60]
    found = f"it starts with {start!r}" if start else "the file is empty"
    raise InputError(f"it needs a header with the columns item, annotator and label, but {found}")


def _header(rows: Iterator[tuple[int, list[str]]]) -> list[str]:
    """Read the rows up to it, since a title may stand above the header."""
    line, header = next((line, row) for line, row in rows if _has_header([row]))
    names = [_tidy(cell).casefold() for cell in header]
    if repeated := [name for name in COLUMNS if names.count(name) > 1]:
        raise InputError(f"line {line} has two columns called {repeated[0]}")
    return names


def _records(text: str) -> Iterator[tuple[int, str, str, str]]:
    reader = row_reader(text, separator := _separator(text))
    rows = ((reader.line_num, row) for row in reader)
    names = _header(rows)
    places = [names.index(name) for name in COLUMNS]
    tidy = cache(_tidy)  # The same few cells fill most rows.
    for line, row in rows:
        item, annotator, label = cells = [tidy(row[n]) if n < len(row) else "" for n in places]
        if tuple(map(str.casefold, cells)) == COLUMNS or not any(cells):
            continue
        if any(map(tidy, row[len(names) :])):
            raise InputError(
                f"line {line} has more cells than the header; "
                f"put quotes around a cell that holds {separator!r}"
            )
        if not item or not annotator:
            raise InputError(
                f"line {line} has no {'annotator' if item else 'item'}; fill it in or delete it"
            )
        if error := next(
            filter(_SPREADSHEET_ERROR.fullmatch, cells[: 2 + (label != "#N/A")]), None
        ):
            raise InputError(f"line {line} holds the spreadsheet error {error}; mend its formula")
        yield line, item, annotator, label


def _collect(records: Iterable[tuple[int, str, str, str]]) -> Labels:
    labels: Labels = {}
    spellings: dict[str, str] = {}
    label_in = cache(_label)
    for line, item, annotator, cell in records:
        own = labels.setdefault(spellings.setdefault(annotator.casefold(), annotator), {})
        label, earlier = label_in(cell), own.get(item)
        if label and earlier and label != earlier:
            raise InputError(
                f"line {line}: {annotator} labels item {item!r} twice, "
                f"as {earlier!r} and {label!r}; keep one"
            )
        own[item] = label or earlier
    return labels


def _label(cell: str) -> str | None:
    """A column with gaps turns 1 into 1.0 in some programs, so numbers are compared by value."""
    cell = cell.removesuffix(".") or cell
    if _NUMBER.fullmatch(cell):
        return f"{Decimal(cell.replace(',', '.')).normalize():f}"
    return None if cell.casefold() in MISSING_LABELS else cell.casefold()


def _check_size(labels: Labels) -> None:
    if len(labels) < 2:
        raise InputError(f"agreement needs two annotators, and it has {len(labels)}")
    items = {item for own in labels.values() for item in own}
    names = {label for own in labels.values() for label in own.values()}
    for count, limit, what in [
        (len(labels), MAX_ANNOTATORS, "annotators"),
        (len(names), MAX_LABELS, "different labels"),
        (len(items) * len(labels), MAX_CELLS, "items times annotators"),
    ]:
        if count > limit:
            raise InputError(f"it has {count:,} {what}, and the limit is {limit:,}")
