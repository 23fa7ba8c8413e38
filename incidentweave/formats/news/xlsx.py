"""Excel workbooks."""

import io
import warnings
from datetime import date

from incidentweave.errors import InputError, located_in
from incidentweave.formats.news.found import Choices, Found
from incidentweave.formats.news.tables import read_grid

KIND = "Excel workbook"
MAX_CELLS = 20_000_000


def read(content: bytes, choices: Choices) -> Found:
    """Reads the sheet with the most text, and every other sheet that has the same columns."""
    sheets = {}
    for title, grid in _grids(content).items():
        with located_in(f"sheet {title!r}"):
            sheets[title] = read_grid(KIND, grid, choices)
    main = max(sheets.values(), key=_size, default=Found(KIND, []))
    found = Found(KIND, [], headings=main.headings, columns=main.columns)
    for title, sheet in sheets.items():
        if sheet.columns == main.columns:
            for article in sheet.articles if len(sheets) > 1 else ():
                article.place += f" of {title!r}"
            found.articles += sheet.articles
            found.warnings += [each for each in sheet.warnings if each not in found.warnings]
        elif sheet.headings:
            found.warnings.append(f"sheet {title!r} has other columns, and is left out")
    return found


def _size(sheet: Found) -> tuple[int, int]:
    length = sum(len(text) for article in sheet.articles for text in article.paragraphs)
    return length, len(sheet.headings)


def _grids(content: bytes) -> dict[str, list[list[str]]]:
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    def as_text(value: object) -> str:
        if isinstance(value, date):
            return value.isoformat()
        return "" if value is None else unescape(str(value))

    grids: dict[str, list[list[str]]] = {}
    cells = 0
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            for sheet in (each for each in book.worksheets if each.sheet_state == "visible"):
                sheet.reset_dimensions()  # Some programs state them wrongly.
                grid = grids[sheet.title] = []
                for row in sheet.values:
                    if (cells := cells + len(row) + 1) > MAX_CELLS:
                        raise InputError(f"it has more than {MAX_CELLS:,} cells")
                    grid.append([as_text(value) for value in row])
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parts raise.
        raise InputError("the workbook is damaged; open it in Excel and save it again") from error
    return grids
