"""A storyline as a page shows it: by date, each sentence with its source and its incident."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date

from django.db.models import Count

from annotation.access import visible_networks
from annotation.models import Network, NetworkKind
from incidentweave.browsing.atlas import Card
from incidentweave.collection import document_id_of, passage_reference
from incidentweave.storyline import Aspect, Written
from incidentweave.text.dates import Period
from incidentweave.text.phrasing import period_in_words
from threading_app.reader.indexes import index_of
from workspace.models import Collection, Member, Passage


@dataclass
class Sentence:
    text: str
    rank: int  # 0 in a reference, whose sentences are not ranked
    aspect: Aspect | None
    sources: list[Passage]
    incident: Card | None


@dataclass
class Day:
    end: date
    date: date
    sentences: list[Sentence] = field(default_factory=list)

    @property
    def label(self) -> list[str]:
        """The day or days, and then the year."""
        return list(period_in_words(Period(self.date, self.end)).rpartition(" ")[::2])

    @property
    def best_rank(self) -> int:
        return min(each.rank for each in self.sentences)


def days_of(
    storyline: Written, collection: Collection, network: Network | None = None
) -> list[Day]:
    passages = _passages(collection, {ref for each in storyline.entries for ref in each.passages})
    incidents = index_of(network).atlas.card_of if network else {}
    aspects = {each.id: each for each in storyline.aspects}
    days: dict[tuple[date, date], Day] = {}
    for entry in storyline.entries:
        ends = entry.date, max(entry.date, entry.end or entry.date)
        for place, (text, reference) in enumerate(entry.sourced()):
            # Passages that are not one to a sentence belong to the entry, and follow its end.
            own = [reference] if reference else entry.passages * (place + 1 == len(entry.text))
            sources = [passages[each] for each in own]
            days.setdefault(ends, Day(date=ends[0], end=ends[1])).sentences.append(
                Sentence(
                    text=text,
                    rank=entry.ranks[place] if entry.ranks else 0,
                    aspect=aspects.get(entry.aspect or ""),
                    sources=sources,
                    incident=next((incidents[each] for each in own if each in incidents), None),
                )
            )
    return [days[ends] for ends in sorted(days)]


def side_by_side(left: list[Day], right: list[Day]) -> list[tuple[date, list[list[Day]]]]:
    """A row for each date on which either has an entry."""
    rows: dict[date, list[list[Day]]] = defaultdict(lambda: [[], []])
    for side, days in enumerate([left, right]):
        for day in days:
            rows[day.date][side].append(day)
    return sorted(rows.items())


def coverage_of(collection: Collection) -> dict[date, int]:
    """The number of articles on each day that has any, in order."""
    days = collection.entries.exclude(document__published_on=None).order_by(
        "document__published_on"
    )
    return dict(days.values_list("document__published_on").annotate(Count("id")))


def networks_to_follow(member: Member, collection: Collection) -> list[Network]:
    """Those that entries can lead to. The gold comes first, and then the newest."""
    networks = visible_networks(member, collection).order_by("-id")
    return sorted(networks, key=lambda network: network.kind != NetworkKind.GOLD)


def _passages(collection: Collection, references: set[str]) -> dict[str, Passage]:
    entries = collection.entries.filter(key__in=set(map(document_id_of, references)))
    entry_of = {entry.document_id: entry for entry in entries.select_related("document")}
    rows = Passage.objects.filter(document__in=entry_of).values_list(
        "id", "document_id", "position"
    )
    named = {pk: passage_reference(entry_of[document].key, at) for pk, document, at in rows}
    found = Passage.objects.in_bulk(
        [pk for pk, reference in named.items() if reference in references]
    )
    for passage in found.values():
        passage.document = entry_of[passage.document_id].document
    return {named[pk]: passage for pk, passage in found.items()}
