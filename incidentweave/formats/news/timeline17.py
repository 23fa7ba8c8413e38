"""The folder layout of Timeline17.

<topic>/InputDocs/<date>/<article>    a sentence on each line
<topic>/timelines/<name>              a date, its sentences, a line of dashes, and so on
"""

import re
from datetime import date
from pathlib import PurePosixPath

from incidentweave.errors import InputError
from incidentweave.formats.news.found import Article
from incidentweave.formats.news.text import tidy
from incidentweave.storyline import Entry, Storyline

KIND = "Timeline17 folder"
_DAY = r"\d{4}-\d\d-\d\d"
_ARTICLE = re.compile(rf"(|.*/)InputDocs/({_DAY})/[^/]+", re.IGNORECASE)
_TIMELINE = re.compile(r"(|.*/)timelines/[^/]+", re.IGNORECASE)


def topic_of_article(path: str) -> str | None:
    match = _ARTICLE.fullmatch(path)
    return match[1] if match else None


def topic_of_timeline(path: str) -> str | None:
    match = _TIMELINE.fullmatch(path)
    return match[1] if match else None


def read_article(text: str, path: str) -> Article:
    file = PurePosixPath(path)
    name = file.name.removesuffix(".txt").removesuffix(".htm")
    return Article(id=name, date=file.parent.name, paragraphs=tidy(text.split("\n")), place=path)


def read_timeline(text: str, path: str) -> Storyline:
    days: list[tuple[date, list[str]]] = []
    for line in tidy(text.split("\n")):
        if re.fullmatch(_DAY, line):
            try:
                days.append((date.fromisoformat(line), []))
            except ValueError:
                raise InputError(f"there is no such day as {line}") from None
        elif line.strip("-"):
            if not days:
                raise InputError("a timeline starts with a date, written like 2013-07-21")
            days[-1][1].append(line)
    entries = tuple(Entry(day, tuple(sentences)) for day, sentences in days)
    return Storyline(entries, PurePosixPath(path).stem)
