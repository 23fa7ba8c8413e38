"""From what a reader found to documents: dates settled, furniture dropped, ids given."""

import hashlib
import re
from collections.abc import Iterable, Sequence

import msgspec
from msgspec.structs import replace

from incidentweave.collection import Document
from incidentweave.errors import InputError, located_in
from incidentweave.formats.news import dates
from incidentweave.formats.news.found import Article, DateOrder, Found
from incidentweave.formats.news.text import one_line
from incidentweave.identifiers import MAX_IDENTIFIER_LENGTH
from incidentweave.text.phrasing import counted

_LINK_BAR = re.compile(r"([^|.]{1,25}\|){2,}")  # such as "video | photos |"
_LONGEST_ID = MAX_IDENTIFIER_LENGTH - 40  # leaves room for what tells two apart


def first_ambiguous(found: Found) -> Article | None:
    return next(
        (each for each in _first_of_each_date(found) if dates.is_ambiguous(each.date)), None
    )


def date_order(found: Found) -> DateOrder | None:
    return dates.find_order((each.place, each.date) for each in _first_of_each_date(found))


def prepare(found: Found) -> None:
    """Give each article its place, and leave out, with a warning, those that have no text."""
    for number, article in enumerate(found.articles, 1):
        article.place = article.place or f"article {number}"
        article.date = one_line(article.date)
    if found.declared and found.declared > len(found.articles):
        found.warnings.append(
            f"it declares {counted(found.declared, 'article')}, but holds {len(found.articles):,}"
        )
    if empty := [article.place for article in found.articles if not article.paragraphs]:
        more = f" and {len(empty) - 5:,} more" if empty[5:] else ""
        found.warnings.append(f"left out for having no text: {', '.join(empty[:5])}{more}")
        found.articles = [article for article in found.articles if article.paragraphs]


def to_documents(found: Found, order: DateOrder | None) -> list[Document]:
    documents = []
    days: dict[str, str | None] = {}
    for article in found.articles:
        if article.date not in days:
            with located_in(article.place):
                days[article.date] = dates.to_iso(article.date, order)
        title, name = one_line(article.title), one_line(article.id)
        document = Document(
            id=name if len(name) <= _LONGEST_ID else "",
            title=title,
            published=days[article.date],
            source=one_line(article.source),
            passages=_body(article.paragraphs, title),
        )
        documents.append(document if document.id else replace(document, id=_digest(document)))
    if not documents:
        raise InputError("no article with any text was found in it")
    return documents


class Pile:
    """The articles of several files. One that two files share is kept once."""

    def __init__(self) -> None:
        self.documents: dict[str, Document] = {}
        self.repeated = 0
        self._earlier: set[Document] = set()
        self._uses: dict[str, int] = {}

    def add_file(self, documents: Iterable[Document]) -> None:
        new = []
        for document in documents:
            if document in self._earlier:
                self.repeated += 1
                continue
            new.append(document)
            name = document.id
            while name in self.documents:
                self._uses[document.id] = self._uses.get(document.id, 1) + 1
                name = f"{document.id}~{self._uses[document.id]}"
            self.documents[name] = document if name == document.id else replace(document, id=name)
        self._earlier.update(new)


def _first_of_each_date(found: Found) -> Iterable[Article]:
    firsts: dict[str, Article] = {}
    for article in found.articles:
        firsts.setdefault(article.date, article)
    return firsts.values()


def _body(paragraphs: Sequence[str], title: str) -> tuple[str, ...]:
    """Without a repeat of the title and date above the text, or a bar of links below it."""
    start, end = 0, len(paragraphs)
    if end > 1 and paragraphs[0].casefold() == title.casefold():
        start = 2 if end > 2 and dates.is_date_line(paragraphs[1]) else 1
    if end - start > 1 and _LINK_BAR.fullmatch(paragraphs[-1]):
        end -= 1
    return tuple(paragraphs[start:end])


def _digest(document: Document) -> str:
    """An id from the content, so that an article gets the same one from any file."""
    return hashlib.sha256(msgspec.json.encode(document)).hexdigest()[:12]
