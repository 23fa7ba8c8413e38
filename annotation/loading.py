"""Stored networks as the library's type. Any number of them take the same few queries."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db.models import F, QuerySet

from annotation.models import (
    CODER_KINDS,
    Answer,
    Direction,
    Incident,
    Judgement,
    Network,
    Note,
    Pair,
    PairCoverage,
)
from incidentweave import network as library
from incidentweave.collection import passage_reference
from workspace.models import Entry, Passage

References = dict[int, str]  # of one collection, by passage id
Rows = list[Sequence[Any]]


def references_in(collection_ids: Iterable[int]) -> dict[int, References]:
    """For each collection, in the order of the news stream."""
    found: dict[int, References] = {pk: {} for pk in collection_ids}
    entries = Entry.objects.filter(collection__in=found)
    passages = Passage.objects.filter(document__in=entries.values("document"))
    by_document = _grouped(passages.values_list("document_id", "id", "position"))
    by_date = entries.order_by(F("document__published_at").asc(nulls_last=True), "id")
    for collection_id, document_id, key in by_date.values_list("collection", "document", "key"):
        own = found[collection_id]
        for _, pk, position in by_document[document_id]:
            own[pk] = passage_reference(key, position)
    return found


def load_networks(
    networks: Sequence[Network], references: Mapping[int, References]
) -> list[library.Network]:
    """`references` has those of each network's collection."""
    judgements = _grouped(
        Judgement.objects.filter(network__in=networks)
        .order_by("network_id", "passage_id")
        .values_list(
            "network", "passage", "answer", "incident", "confidence", "incident_confidence"
        )
    )
    incidents = _grouped(
        Incident.objects.filter(network__in=networks).values_list(
            "network", "id", "key", "label", "topic", "date", "date_is_stated", "place",
            "key_passage",
        )
    )  # fmt: skip
    pairs = _grouped(
        Pair.objects.filter(network__in=networks).values_list(
            "network", "first", "second", "direction", "type", "confidence", "reason"
        )
    )
    return [
        _assembled(x, references[x.collection_id], judgements[x.pk], incidents[x.pk], pairs[x.pk])
        for x in networks
    ]


def load_notes(networks: Sequence[Network], references: References) -> list[dict[str, str]]:
    """For each network of one collection, by passage."""
    notes = Note.objects.filter(network__in=networks).order_by("passage_id")
    rows = _grouped(notes.values_list("network", "passage", "text"))
    return [{references[pk]: text for _, pk, text in rows[each.pk]} for each in networks]


def _grouped(rows: QuerySet[Any, Any]) -> dict[int, Rows]:
    """By their first value."""
    groups = defaultdict(list)
    for row in rows:
        groups[row[0]].append(row)
    return groups


def _assembled(
    network: Network, references: References, judgements: Rows, incident_rows: Rows, pairs: Rows
) -> library.Network:
    by_answer, by_incident, judged = defaultdict(list), defaultdict(list), []
    label_confidence, incident_confidence = {}, {}
    unsure = Answer.UNSURE.value
    for _, passage_id, answer, incident_id, of_label, of_incident in judgements:
        by_answer[answer].append(ref := references[passage_id])
        by_incident[incident_id].append(ref)
        if answer != unsure:
            judged.append(ref)
        if of_label is not None:
            label_confidence[ref] = of_label
        if of_incident is not None:
            incident_confidence[ref] = of_incident
    # Its author may be at work between the queries, so keep to the incidents that have passages.
    incidents = {
        pk: library.Incident(
            id=key,
            passages=tuple(by_incident[pk]),
            label=label,
            topic=topic or None,
            date=date or None,
            date_is_stated=date_is_stated,
            place=place,
            key_passage=key_passage or None,
        )
        for _, pk, key, label, topic, date, date_is_stated, place, key_passage in incident_rows
        if pk in by_incident
    }
    links, judged_pairs = [], []
    for _, first, second, direction, link_type, confidence, reason in pairs:
        if first in incidents and second in incidents:
            ends = incidents[first].id, incidents[second].id
            judged_pairs.append(ends)
            if direction != Direction.NONE:
                source, target = ends if direction == Direction.FORWARD else ends[::-1]
                links.append(library.Link(source, target, link_type or None, confidence, reason))
    return library.Network(
        collection=network.collection.name,
        system=network.system,
        parameters=network.parameters,
        in_progress=network.kind in CODER_KINDS,
        judged=None if len(judged) == len(references) else tuple(judged),
        unsure=tuple(by_answer[unsure]),
        relevant=tuple(by_answer[Answer.YES]),
        incidents=tuple(incidents.values()),
        links=None if network.pair_coverage == PairCoverage.NONE else tuple(links),
        judged_pairs=tuple(judged_pairs) if network.pair_coverage == PairCoverage.LISTED else None,
        label_confidence=label_confidence,
        incident_confidence=incident_confidence,
    )
