"""A collection is a set of documents worked on together: the paper's "query"."""

from collections.abc import Iterator
from datetime import UTC, date, datetime

from msgspec import Struct

from incidentweave.errors import InputError, located_in
from incidentweave.identifiers import MAX_IDENTIFIER_LENGTH, Identifier, require_distinct
from incidentweave.network import Network
from incidentweave.storyline import Storyline


def passage_reference(document_id: str, index: int) -> str:
    return f"{document_id}#{index}"


def document_id_of(reference: str) -> str:
    return reference.rpartition("#")[0]


class Document(Struct, frozen=True, kw_only=True, gc=False):
    id: Identifier
    title: str = ""
    published: str | None = None  # an ISO date or date-time, kept as it was written
    source: str = ""
    passages: tuple[str, ...]

    @property
    def published_at(self) -> datetime | None:
        """The publication time. One with no zone is taken as UTC."""
        if not self.published:
            return None
        try:
            moment = datetime.fromisoformat(self.published.strip())
            moment = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
            moment.astimezone(UTC)  # overflows at the very ends of the calendar
        except (ValueError, OverflowError):
            raise InputError(
                f"document {self.id!r} has the date {self.published[:60]!r}; "
                "write it like 2013-07-21 or 2013-07-21T14:30:00Z"
            ) from None
        return moment

    @property
    def published_on(self) -> date | None:
        """The day in the article's own time zone, which is what its "today" means."""
        moment = self.published_at
        return moment and moment.date()


class Passage(Struct, frozen=True, gc=False):
    reference: str
    text: str
    document: Document

    @property
    def position(self) -> int:
        return int(self.reference.rpartition("#")[2])


class Collection(Struct, frozen=True, omit_defaults=True, kw_only=True):
    name: Identifier
    query: str = ""
    documents: tuple[Document, ...]
    gold: Network | None = None
    timelines: tuple[Storyline, ...] = ()

    @property
    def passage_count(self) -> int:
        return sum(len(document.passages) for document in self.documents)

    def documents_by_date(self) -> list[Document]:
        """The news stream. Ties keep the order of the file, and undated articles come last."""
        last = datetime.max.replace(tzinfo=UTC)
        return sorted(self.documents, key=lambda document: document.published_at or last)

    def passages(self) -> Iterator[Passage]:
        for document in self.documents_by_date():
            for index, text in enumerate(document.passages):
                yield Passage(passage_reference(document.id, index), text, document)

    def references(self) -> list[str]:
        return [
            passage_reference(document.id, index)
            for document in self.documents_by_date()
            for index in range(len(document.passages))
        ]

    def require_gold(self) -> Network:
        if self.gold is None:
            raise InputError("the collection has no gold")
        return self.gold

    def check(self) -> None:
        """Raise InputError unless the collection, its gold and its timelines are consistent."""
        if not self.name.strip() or len(self.name) > MAX_IDENTIFIER_LENGTH:
            raise InputError(f"the collection's name needs 1 to {MAX_IDENTIFIER_LENGTH} characters")
        require_distinct((document.id for document in self.documents), "document id")
        references = set(self.references())
        if not any(text.strip() for document in self.documents for text in document.passages):
            raise InputError("the collection is empty: it has no passage with any text")
        if self.gold:
            with located_in("gold"):
                self.gold.check(references)
        for timeline in self.timelines:
            for ref in (ref for entry in timeline.entries for ref in entry.passages):
                if ref not in references:
                    raise InputError(
                        f"unknown passage reference {ref!r} in timeline {timeline.name!r}"
                    )
