"""Rows as articles, whichever kind of file they came from."""

from collections import Counter
from collections.abc import Iterable, Sequence

from incidentweave.errors import InputError
from incidentweave.formats.news.columns import Cell, choose_columns, parts_named
from incidentweave.formats.news.dates import is_date_line
from incidentweave.formats.news.found import Article, Choices, Found, Part
from incidentweave.formats.news.markup import text_or_html_paragraphs
from incidentweave.formats.news.text import one_line, tidy

Row = tuple[str, Sequence[Cell]]  # its place, and its cells
MAX_COLUMNS = 2000
_HEADER_WITHIN = 30
_SAMPLE_ROWS = 200
_LONGEST_HEADING = 80
_MISSING = {"NA", "N/A", "#N/A", "NaN", "nan", "NULL", "null", "None"}


def read_grid(kind: str, grid: Iterable[Sequence[str]], choices: Choices) -> Found:
    """A sheet, whose header may be below a title, repeated further down, or missing."""
    rows = [(f"row {n}", cells) for n, row in enumerate(grid, 1) if (cells := _trimmed(row))]
    if not rows:
        return Found(kind, [])
    if (width := max(len(cells) for _, cells in rows)) > MAX_COLUMNS:
        raise InputError(f"it has more than {MAX_COLUMNS:,} columns")
    start = _first_row([cells for _, cells in rows[:_HEADER_WITHIN]])
    header = rows[start][1]
    if not parts_named(header) and any(map(_is_data, header)):
        return read_rows(kind, _headings([""] * width), rows[start:], choices)
    body = [row for row in rows[start + 1 :] if row[1] != header]
    return read_rows(kind, _headings(header + [""] * (width - len(header))), body, choices)


def read_rows(kind: str, headings: list[str], rows: Sequence[Row], choices: Choices) -> Found:
    spread = rows[:: len(rows) // _SAMPLE_ROWS + 1]
    sample = [[*cells, *[""] * (len(headings) - len(cells))] for _, cells in spread]
    columns = choose_columns(headings, sample, choices.columns)
    found = Found(kind, [], headings=headings)
    found.columns = {part: headings[number] for part, number in columns.items()}
    if "text" not in columns:
        return found
    last: Article | None = None
    for place, cells in rows:
        article = _article(place, cells, columns)
        if last and _continues(last, article):
            last.paragraphs += article.paragraphs
        else:
            found.articles.append(last := article)
    if len(found.articles) < len(rows):
        found.warnings.append(
            f"rows with the same {found.columns['id']!r} were joined into one article each"
        )
    return found


def _article(place: str, cells: Sequence[Cell], columns: dict[Part, int]) -> Article:
    article = Article(place=place, paragraphs=[])
    for part, number in columns.items():
        cell = cells[number] if number < len(cells) else ""
        if isinstance(cell, str) and cell in _MISSING:
            continue
        if part != "text":
            setattr(article, part, one_line(cell if isinstance(cell, str) else ", ".join(cell)))
        else:
            article.paragraphs = _paragraphs(cell)
    return article


def _paragraphs(cell: Cell) -> list[str]:
    return text_or_html_paragraphs(cell) if isinstance(cell, str) else tidy(cell)


def _continues(last: Article, row: Article) -> bool:
    """Some tables have a row for each paragraph, under the id of its article."""
    return (
        bool(row.id)
        and (row.id, row.title, row.date) == (last.id, last.title, last.date)
        and row.paragraphs != last.paragraphs
    )


def _trimmed(row: Sequence[str]) -> list[str]:
    cells = list(map(str.strip, row))
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _first_row(rows: list[list[str]]) -> int:
    """The row that names the most parts of an article, or else the first full one."""
    filled = [sum(map(bool, cells)) for cells in rows]
    usual = max(Counter(filled).items(), key=lambda each: (each[1], each[0]))[0]
    named = [
        0 if any(map(_is_data, cells)) or 2 * count < usual else len(parts_named(cells))
        for cells, count in zip(rows, filled, strict=True)
    ]
    first_full = next(number for number, count in enumerate(filled) if count >= usual)
    best = named.index(max(named))
    return best if max(named) > 1 or (max(named) and best <= first_full + 3) else first_full


def _is_data(cell: str) -> bool:
    return len(cell) > _LONGEST_HEADING or is_date_line(cell) or cell.count(" ") > 5


def _headings(cells: Sequence[str]) -> list[str]:
    seen: Counter[str] = Counter()
    headings = []
    for number, cell in enumerate(cells, 1):
        heading = one_line(cell)[:_LONGEST_HEADING] or f"Column {number}"
        seen[heading.casefold()] += 1
        headings.append(heading if seen[heading.casefold()] == 1 else f"{heading} ({number})")
    return headings
