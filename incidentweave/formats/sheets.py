"""Tidy tables as CSV and xlsx. Text stays text: a spreadsheet runs none of it as a formula."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from incidentweave.errors import InputError
from incidentweave.formats.xml_text import xml_safe

Value = str | int | float | bool | None

ARTICLE_COLUMNS = ["id", "title", "published", "source", "position", "text"]

# With any apostrophes before it, so that taking one off always gives the text back.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_EXCEL_ROWS = 1_048_576
_EXCEL_CELL = 32_767


class Sheet(NamedTuple):
    columns: Sequence[str]
    rows: list[Sequence[Value]]


def encode_csv(sheet: Sheet) -> bytes:
    """Text that looks like a formula starts with an apostrophe. The BOM is for Excel."""
    content = io.StringIO()
    writer = csv.writer(content)
    writer.writerow(sheet.columns)
    writer.writerows(
        [f"'{v}" if isinstance(v, str) and _FORMULA.match(v) else v for v in row]
        for row in sheet.rows
    )
    return content.getvalue().encode("utf-8-sig")


def unguarded(cell: str) -> str:
    """A cell of `encode_csv`, as it was before."""
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def encode_xlsx(sheets: Mapping[str, Sheet]) -> bytes:
    from xlsxwriter import Workbook

    for name, sheet in sheets.items():
        longest = max((len(v) for row in sheet.rows for v in row if isinstance(v, str)), default=0)
        if len(sheet.rows) >= _EXCEL_ROWS or longest > _EXCEL_CELL:
            raise InputError(f"Excel has no room for these {name}; download them as CSV")
    content = io.BytesIO()
    with Workbook(content) as book:
        bold = book.add_format({"bold": True})
        for name, sheet in sheets.items():
            page = book.add_worksheet(name)
            page.freeze_panes(1, 0)
            page.write_row(0, 0, sheet.columns, bold)
            for number, column in enumerate(sheet.columns):
                page.set_column(number, number, 60 if column in ("text", "title") else 16)
            for y, row in enumerate(sheet.rows, 1):
                for x, value in enumerate(row):
                    if not isinstance(value, str):
                        page.write(y, x, value)
                    elif value:
                        page.write_string(y, x, xml_safe(value))
    return content.getvalue()
