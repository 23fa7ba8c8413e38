"""ProQuest text, where a line of underscores parts the records."""

import re

from incidentweave.formats.news.dates import day_in
from incidentweave.formats.news.found import Article, Found
from incidentweave.formats.news.text import blocks, one_line, split_paragraphs

_RULE = re.compile(r"^_{20,}[ \t]*$", re.MULTILINE)
_FIELD = re.compile(r"\s*([^\W\d][\w /]{1,40}):(?:\s|$)")
_MARK = re.compile(r"^(ProQuest ?document ?ID|Full ?text|Publication ?info):", re.M | re.I)
_COUNT = re.compile(r"Document \d+ of (\d{1,9})")
# Spaces are left out, since exports drop some of them.
_FIELDS = frozenset(
    "abstract author businessindexingterm caption classification company/organization copyright "  # noqa: SIM905
    "countryofpublication credit database dateline documenttype documenturl edition firstpage "
    "fulltext identifier/keyword illustration issn issue languageofpublication lastupdated links "
    "location pages people placeofpublication proquestdocumentid publicationdate publicationinfo "
    "publicationsubject publicationtitle publicationyear publisher section sourcetype subject "
    "title volume".split()
)


def recognises(text: str) -> bool:
    return bool(_MARK.search(text)) and (bool(_RULE.search(text)) or "ProQuest document" in text)


def read(text: str) -> Found:
    records = [record for record in _RULE.split(text) if _MARK.search(record)]
    count = _COUNT.match(records[0].strip()) if records else None
    found = Found("ProQuest text", [], declared=int(count[1]) if count else None)
    for number, record in enumerate(records, 1):
        heading, fields = _fields(record)
        text = _stated(fields.get("fulltext", ""))
        if not text and (text := _stated(fields.get("abstract", ""))):
            found.warnings.append(f"article {number} has no full text, so its abstract is used")
        dates = (fields.get(name, "") for name in ("publicationdate", "publicationinfo"))
        article = Article(
            id=one_line(fields.get("proquestdocumentid", "")),
            title=one_line(fields.get("title") or heading),
            date=next(filter(None, (day_in(one_line(each)[-100:]) for each in dates)), ""),
            source=one_line(fields.get("publicationtitle") or fields.get("publisher", "")),
            paragraphs=split_paragraphs(text),
        )
        found.articles.append(article)
    return found


def _fields(record: str) -> tuple[str, dict[str, str]]:
    heading, name = "", ""
    fields: dict[str, list[str]] = {}
    for block in blocks(record):
        match = _FIELD.match(block)
        label = match[1].replace(" ", "").lower() if match else ""
        if match and label in _FIELDS:
            name = label
            fields[name] = [block[match.end() :]]
        elif name == "fulltext":
            fields[name].append(block)
        elif not heading and not fields:
            heading = _COUNT.sub("", block).strip()
    return heading, {name: "\n\n".join(parts) for name, parts in fields.items()}


def _stated(text: str) -> str:
    return "" if text.strip().lower().rstrip(".") in ("none available", "not available") else text
