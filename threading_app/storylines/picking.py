"""The sentences that the editor offers to pick from: one day's, or those that have some words."""

from collections import defaultdict
from datetime import date
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef

from incidentweave.collection import passage_reference
from incidentweave.text.sentences import sentences_in
from threading_app.storylines.reading import coverage_of
from workspace.collections import entries_by_date
from workspace.models import Collection, Document, Passage

ARTICLES_PER_PAGE = 8


class Offer(NamedTuple):
    document: Document
    sentences: list[tuple[str, str]]  # each with its passage


def sentences_to_pick(
    collection: Collection, day: date | None, search: str, page_number: str | None
) -> dict[str, Any]:
    days, entries, passages = (
        coverage_of(collection),
        entries_by_date(collection),
        Passage.objects.all(),
    )
    if search:
        passages = passages.filter(text__icontains=search)
        entries = entries.filter(Exists(passages.filter(document=OuterRef("document_id"))))
    else:
        day = day if day in days else min(days, default=None)
        entries = entries.filter(document__published_on=day)
    page = Paginator(entries, ARTICLES_PER_PAGE).get_page(page_number)
    found = defaultdict(list)
    for passage in passages.filter(document__in=[entry.document_id for entry in page]):
        found[passage.document_id].append(passage)
    offers = [
        Offer(
            entry.document,
            [
                (text, passage_reference(entry.key, passage.position))
                for passage in found[entry.document_id]
                for text, _ in sentences_in(passage.text, passage.position)
                if text
            ],
        )
        for entry in page
    ]
    return {
        "offers": offers,
        "page": page,
        "search": search,
        "days": days.items(),
        "day": day,
        "earlier": day and max((each for each in days if each < day), default=None),
        "later": day and min((each for each in days if each > day), default=None),
    }
