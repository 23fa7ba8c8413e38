"""Classic Nexis text, where each article starts with "1 of 10 DOCUMENTS"."""

import re

from incidentweave.formats.news.dates import day_in
from incidentweave.formats.news.found import Article, Found
from incidentweave.formats.news.text import blocks, one_line, split_paragraphs

_START = re.compile(
    r"^[ \t]*(?:FOCUS - )?(?:\d+ (?:of|de|van|di) (\d{1,9}) DOCUMENT[A-Z]*"
    r"|Do[ck]ument \d+ (?:von|de|of) (\d{1,9}))[ \t]*$",
    re.MULTILINE | re.IGNORECASE,
)
_BEFORE = (
    "BYLINE|SECTION|LENGTH|DATELINE|HIGHLIGHT|SOURCE|HEADLINE|BODY|AUTOR|RUBRIK|LÄNGE|AUTEUR|"
    "RUBRIQUE|LONGUEUR|ORIGINE-DEPECHE"
)
_AFTER = (
    "LOAD-DATE|LANGUAGE|PUBLICATION-TYPE|DOCUMENT-TYPE|JOURNAL-CODE|GRAPHIC|UPDATE|SPRACHE|"
    "PUBLIKATIONSTYP|GRAFIK|DATE-CHARGEMENT|LANGUE|TYPE-PUBLICATION|GRAPHIQUE"
)
_INDEX = "SUBJECT|COMPANY|PERSON|GEOGRAPHIC|ORGANIZATION|COUNTRY|CITY|STATE|INDUSTRY|URL|NOTES|TYPE"
_HEAD_FIELD = re.compile(rf"({_BEFORE}):\s*(.*)", re.DOTALL)
_TAIL_FIELD = re.compile(rf"\s*(?:{_AFTER}|{_INDEX}):")
# "UPDATE:" also opens paragraphs of live reports; as a field, it holds only a date.
_TAIL_START = re.compile(rf"\s*(?!UPDATE: .{{30}})(?:{_AFTER}):")
_COPYRIGHT = re.compile(r"\s*(Copyright|©|All Rights Reserved)", re.IGNORECASE)
_CENTRED = re.compile(r"\n* {4}")
_HEAD_BLOCKS = 12


def recognises(text: str) -> bool:
    return bool(_START.search(text, 0, 200_000))


def read(text: str) -> Found:
    starts = list(_START.finditer(text))
    ends = [start.start() for start in starts[1:]] + [len(text)]
    articles = [_article(blocks(text[s.end() : e])) for s, e in zip(starts, ends, strict=True)]
    # The count is of the whole search, of which the cover may ask for a range.
    asked = re.search(r"Request:.*?(\d{1,9})-(\d{1,9})\s*$", text[: starts[0].start()][:2000], re.M)
    declared = int(asked[2]) - int(asked[1]) + 1 if asked else int(starts[0][1] or starts[0][2])
    return Found("Nexis text", articles, declared=declared)


def _article(parts: list[str]) -> Article:
    dated = next((n for n, part in enumerate(parts[:4]) if _day(part)), None)
    start = 1 if dated is None else dated + 1
    fields = {
        n: match
        for n, part in enumerate(parts[start : start + _HEAD_BLOCKS], start)
        if (match := _HEAD_FIELD.match(part.strip()))
    }
    first_field = min(fields, default=start + 1)
    body = first_field
    while body in fields:
        body += 1
    named = {match[1]: match[2] for n, match in fields.items() if n < body}
    above = [part for part in parts[start:first_field] if not _COPYRIGHT.match(part)]
    title = [part for part in above if not _CENTRED.match(part)] or above[-1:]
    text = [named.get("BODY", ""), *_without_tail(parts[body:])]
    masthead = "\n".join(parts[: 1 if dated is None else dated]).split("\n")
    return Article(
        title=one_line(named.get("HEADLINE") or " ".join(title)),
        source=next((one_line(x) for x in masthead if x.strip() and not _COPYRIGHT.match(x)), ""),
        date="" if dated is None else _day(parts[dated]),
        paragraphs=[one_line(part) for part in text if part]
        if len(text) > 2
        else split_paragraphs("\n".join(text)),
    )


def _day(block: str) -> str:
    return next(filter(None, map(day_in, map(one_line, block.split("\n")[:4]))), "")


def _without_tail(parts: list[str]) -> list[str]:
    end = next((n for n, part in enumerate(parts) if _TAIL_START.match(part)), len(parts))
    if end == len(parts) and parts and _COPYRIGHT.match(parts[-1]):
        end -= 1
    while end and _TAIL_FIELD.match(parts[end - 1]):
        end -= 1
    return parts[:end]
