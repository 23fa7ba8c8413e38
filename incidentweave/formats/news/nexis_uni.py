"""Nexis Uni exports: a title, a source, a date and fields, then "Body" and "End of Document"."""

import re
from itertools import takewhile

from incidentweave.formats.news.dates import day_in, is_date_line
from incidentweave.formats.news.found import Article, Found

_END = {"end of document", "fin du document", "ende des dokuments", "fin del documento"}
_BODY = {"body", "corps", "textkörper", "cuerpo"}
_AFTER_BODY = re.compile(r"(classification|graphic|notes)$|load-date:", re.IGNORECASE)
_DECLARED = re.compile(r"(?:Documents?|Dokumente?|Results?) \(([\d,.]{1,9})\)")
_COVER = re.compile(r"(Client/Matter|Search Terms|Search Type|Job Number|Narrowed by):")
_FIELD = re.compile(r"(Section|Length|Byline|Dateline|Highlight):|Copyright |©")


def recognises(lines: list[str]) -> bool:
    short = {line.casefold() for line in lines if len(line) < 30}
    return bool(short & _END) or (bool(short & _BODY) and any(map(_FIELD.match, lines)))


def is_cover_alone(lines: list[str]) -> bool:
    """The list that comes with a zip of one file for each article."""
    return len({match[1] for line in lines if (match := _COVER.match(line))}) > 2


def read(lines: list[str]) -> Found:
    parts: list[list[str]] = [[]]
    for line in lines:
        if line.casefold() in _END:
            parts.append([])
        else:
            parts[-1].append(line)
    declared = [
        int(re.sub(r"\D", "", match[1]) or 0)
        for part in parts
        for line in part[:10]
        if (match := _DECLARED.fullmatch(line))
    ]
    articles = [_article(part) for part in parts if part]
    return Found("Nexis Uni", articles, declared=sum(declared) or None)


def _article(lines: list[str]) -> Article:
    body = next((n for n, line in enumerate(lines) if line.casefold() in _BODY), len(lines))
    cover_end = max((n + 1 for n in range(body) if _COVER.match(lines[n])), default=0)
    head = list(takewhile(lambda line: not _FIELD.match(line), lines[cover_end + 1 : body]))
    head.insert(0, lines[min(cover_end, len(lines) - 1)])
    dated = [n for n, line in enumerate(head) if day_in(line)]
    # A headline may hold a date, and so may the filters at the end of a cover page.
    at = ([n for n in dated if is_date_line(head[n])] or dated or [min(2, len(head))])[-1]
    names = head[:at][-2:] if cover_end else head[:at]
    paragraphs = list(takewhile(lambda line: not _AFTER_BODY.match(line), lines[body + 1 :]))
    loaded = (line for line in lines[body:] if line.lower().startswith("load-date:"))
    return Article(
        title=" ".join(names[:-1]),
        source=names[-1] if names else "",
        date=day_in(head[at] if dated else next(loaded, "")),
        paragraphs=paragraphs,
    )
