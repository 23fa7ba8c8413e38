"""One article as text, from a file or pasted, or as the paragraphs of a Word file."""

import re
from pathlib import PurePosixPath

from incidentweave.formats.news.dates import day_in, is_date_line
from incidentweave.formats.news.found import Article, Found
from incidentweave.formats.news.text import ends_sentence, one_line, split_paragraphs

_LABELLED = re.compile(r"(title|headline|date|published|source|url):\s*(.*)", re.IGNORECASE)
_BYLINE = re.compile(r"By(?:,? (?:[A-Z][\w'-]*\.?|and)){2,8}(?<!\.)")
_PARTS = {"headline": "title", "published": "date", "url": "source"}
_DAY_IN_PATH = re.compile(r"(?<!\d)((?:19|20)\d\d)([-_/.]?)(0[1-9]|1[0-2])\2([0-2]\d|3[01])(?!\d)")
_RULE = re.compile(r"^[ \t]*(?:={5,}|-{5,}|_{5,})[ \t]*$", re.MULTILINE)
_LONGEST_TITLE = 200


def read(text: str, path: str) -> Found:
    """A line of five or more dashes, between blank lines, starts another article."""
    pieces = re.split(r"\n\n[ \t]*(?:={5,}|-{5,}|_{5,})[ \t]*\n(?=\n)", text)
    articles = []
    for piece in filter(str.strip, pieces):
        lines = _RULE.sub("", piece).strip().split("\n")
        details, used = _head(lines)
        paragraphs = split_paragraphs("\n".join(lines[used:]))
        articles.append(_article(details, paragraphs, path))
    return Found("Plain text", articles)


def from_paragraphs(paragraphs: list[str], path: str) -> Article:
    details, used = _head([line for paragraph in paragraphs for line in (paragraph, "")][:-1])
    return _article(details, paragraphs[(used + 1) // 2 :], path)


def _article(details: dict[str, str], paragraphs: list[str], path: str) -> Article:
    if "date" not in details and (days := _DAY_IN_PATH.findall(path)):
        year, _, month, day = days[-1]
        details["date"] = f"{year}-{month}-{day}"
    return Article(paragraphs=paragraphs, id=PurePosixPath(path).stem, **details)


def _head(lines: list[str]) -> tuple[dict[str, str], int]:
    """The title, date and source in the opening lines, and how many lines they take."""
    details: dict[str, str] = {}
    used = 0
    for number, line in enumerate(map(one_line, lines[:-1][:12])):
        if not line:
            continue
        if match := _LABELLED.fullmatch(line):
            part, value = _PARTS.get(match[1].lower(), match[1].lower()), match[2]
        elif "title" in details and _BYLINE.fullmatch(line):
            used = number + 1
            continue
        elif is_date_line(line):
            part, value = "date", line
        elif _is_title(line, lines[number + 1]):
            part, value = "title", line.removeprefix("# ")
        else:
            break
        if part in details or (part == "date" and not day_in(value)):
            break
        details[part], used = value, number + 1
    return details, used


def _is_title(line: str, following: str) -> bool:
    stands_alone = not following.strip()
    if len(line) > _LONGEST_TITLE or (ends_sentence(line) and line[-1] not in "?!'\u2019"):
        return False
    # The first line of a wrapped paragraph is about as long as the second.
    is_short = len(line) < 0.7 * len(following) and not following.lstrip()[:1].islower()
    is_above_details = _LABELLED.match(following) or _BYLINE.fullmatch(following)
    return stands_alone or is_short or is_date_line(following) or bool(is_above_details)
