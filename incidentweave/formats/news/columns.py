"""Which column of a table holds which part of an article."""

import re
from collections.abc import Mapping, Sequence

from incidentweave.formats.news.dates import is_date_line
from incidentweave.formats.news.found import NO_COLUMN, PARTS, Part

Cell = str | list[str]  # a list is ready-made paragraphs

# The likeliest come first.
_HEADINGS: dict[Part, str] = {
    "text": "text body fulltext content article articletext articlebody bodytext maintext story "
    "passages paragraphs sentences passage paragraph sentence texte texto testo tekst inhalt "
    "contenu contenido текст description summary abstract notes",
    "title": "title headline articletitle webtitle headlinemain heading head hd titre titel "
    "título titulo titolo titular überschrift заголовок название 标题",
    "date": "published publicationdate datepublished publishdate publisheddate pubdate "
    "publishedat datepublish webpublicationdate date datetime pd datum fecha data дата 日期 "
    "eventdate day timestamp created createdat time",
    "source": "source sourcename publication publicationtitle outlet newspaper paper medianame "
    "publisher sn quelle fuente fonte bron источник 来源 sourcedomain domain url weburl link",
    "id": "id articleid documentid docid storyid uid uuid guid",
}
_RANKS = {
    part: {name: rank for rank, name in enumerate(names.split())}
    for part, names in _HEADINGS.items()
}
_MIN_TEXT_LENGTH = 20


def parts_named(headings: Sequence[str]) -> set[Part]:
    return {part for part in PARTS for heading in headings if _rank(part, heading) is not None}


def choose_columns(
    headings: Sequence[str], sample: Sequence[Sequence[Cell]], chosen: Mapping[Part, str]
) -> dict[Part, int]:
    """A chosen heading that this table lacks is meant for another table, and is passed over."""
    numbers = {heading.casefold(): number for number, heading in enumerate(headings)}
    wanted = {part: heading.strip().casefold() for part, heading in chosen.items()}
    columns = {part: numbers[name] for part, name in wanted.items() if name in numbers}
    guessable = [p for p in PARTS if p not in columns and wanted.get(p) != NO_COLUMN]
    values = [
        [" ".join(cell) if isinstance(cell, list) else cell for cell in column if cell]
        for column in zip([""] * len(headings), *sample, strict=True)
    ]
    lengths = [sum(map(len, column)) for column in values]

    def free(*, even_empty: bool = False) -> list[int]:
        unused = (n for n in range(len(headings)) if n not in columns.values())
        return [n for n in unused if even_empty or values[n]]

    for part in guessable:
        ranks = {
            n: rank
            for n in free(even_empty=part == "text")
            if (rank := _rank(part, headings[n])) is not None
        }
        if ranks:
            # Of a summary and a body, the longer is the article.
            columns[part] = min(ranks, key=(lambda n: -lengths[n]) if part == "text" else ranks.get)  # type: ignore[arg-type]
    if "date" in guessable and "date" not in columns:
        dated = (n for n in free() if all(map(is_date_line, values[n][:20])))
        if (number := next(dated, None)) is not None:
            columns["date"] = number
    if "text" in guessable and "text" not in columns:
        prose = [
            n
            for n in free()
            if lengths[n] >= _MIN_TEXT_LENGTH * len(values[n]) and "://" not in values[n][0][:10]
        ]
        if prose:
            columns["text"] = max(prose, key=lengths.__getitem__)
    return columns


def _rank(part: Part, heading: str) -> int | None:
    """A nested JSON key, such as "fields.bodyText", is also known by its last name."""
    names = [heading[:80], heading[:80].rpartition(".")[2]]
    for depth, name in enumerate(names):
        rank = _RANKS[part].get(re.sub(r"[\W_]", "", name.casefold()))
        if rank is not None and not (depth and part == "id"):
            return rank + 100 * depth
    return None
