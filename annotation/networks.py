"""Networks, between the database and the library's types."""

from collections.abc import Iterator
from typing import Any

from django.db import IntegrityError, transaction

from annotation.loading import load_networks
from annotation.models import (
    Answer,
    Incident,
    Judgement,
    Network,
    NetworkKind,
    Pair,
    PairCoverage,
)
from incidentweave import network as library
from incidentweave.errors import InputError
from incidentweave.progress import Progress, part_of, silent
from workspace.bulk import insert_in_batches, short_write
from workspace.collections import references_by_id
from workspace.models import Collection, Job

_INCIDENT_COLUMNS = [
    "network_id", "key", "label", "topic", "date", "date_is_stated", "place", "key_passage",
    "is_key",
]  # fmt: skip
JUDGEMENT_COLUMNS = [
    "network_id", "passage_id", "answer", "incident_id", "confidence", "incident_confidence",
]  # fmt: skip
PAIR_COLUMNS = ["network_id", "first_id", "second_id", "direction", "type", "confidence", "reason"]
_Values = tuple[Any, ...]


def store_network(
    *,
    collection: Collection,
    source: library.Network,
    kind: NetworkKind,
    name: str,
    staged_by: Job | None = None,
    progress: Progress = silent,
) -> Network:
    """This writes in batches, so either the network or its collection must be hidden meanwhile."""
    coverage = PairCoverage.ALL if source.judged_pairs is None else PairCoverage.LISTED
    with short_write():
        network = collection.networks.create(
            kind=kind,
            name=name,
            system=source.system,
            parameters=source.parameters,
            pair_coverage=PairCoverage.NONE if source.links is None else coverage,
            staged_by=staged_by,
        )
    incidents = (_incident_values(network, each) for each in source.incidents)
    first_part = part_of(progress, 0, 0.1)
    insert_in_batches(Incident, _INCIDENT_COLUMNS, incidents, len(source.incidents), first_part)
    incident_ids = dict(network.incidents.values_list("key", "id"))
    judgements, total = _judgements(network, source, incident_ids), collection.passage_count
    insert_in_batches(Judgement, JUDGEMENT_COLUMNS, judgements, total, part_of(progress, 0.1, 0.7))
    pairs = _pairs(network, source, incident_ids)
    most_pairs = len(source.links or ()) + len(source.judged_pairs or ())
    insert_in_batches(Pair, PAIR_COLUMNS, pairs, most_pairs, part_of(progress, 0.7, 1))
    return network


def store_at_once(*, collection: Collection, source: library.Network, **fields: Any) -> Network:
    """Store a network outside a job. It takes its kind, name and other fields when it is whole."""
    copy = store_network(collection=collection, source=source, kind=NetworkKind.COPYING, name="")
    try:
        with transaction.atomic():
            collection.networks.filter(pk=copy.pk).update(**fields)
    except IntegrityError:
        copy.delete()
        raise InputError("this was just done, by another click or in another window") from None
    return collection.networks.get(pk=copy.pk)


def load_network(network: Network, references: dict[int, str] | None = None) -> library.Network:
    """Pass the collection's `references_by_id` if you have them already."""
    references = references or references_by_id(network.collection)
    return load_networks([network], {network.collection_id: references})[0]


def _incident_values(network: Network, incident: library.Incident) -> _Values:
    return (
        network.pk,
        incident.id,
        incident.label,
        incident.topic or "",
        incident.date or "",
        incident.date_is_stated,
        incident.place,
        incident.key_passage or "",
        False,
    )


def _judgements(
    network: Network, source: library.Network, incident_ids: dict[str, int]
) -> Iterator[_Values]:
    references = references_by_id(network.collection)
    judged = references.values() if source.judged is None else source.judged
    answers = dict.fromkeys(judged, Answer.NO)
    answers |= dict.fromkeys(source.unsure, Answer.UNSURE)
    answers |= dict.fromkeys(source.relevant, Answer.YES)
    homes = {ref: incident_ids[each.id] for each in source.incidents for ref in each.passages}
    for passage_id, ref in references.items():
        if ref in answers:
            yield (
                network.pk,
                passage_id,
                answers[ref].value,
                homes.get(ref),
                source.label_confidence.get(ref),
                source.incident_confidence.get(ref),
            )


def _pairs(
    network: Network, source: library.Network, incident_ids: dict[str, int]
) -> Iterator[_Values]:
    unlinked = dict.fromkeys(frozenset(pair) for pair in source.judged_pairs or ())
    for link in source.links or ():
        unlinked.pop(frozenset((link.source, link.target)), None)
        ends = Pair.in_order(incident_ids[link.source], incident_ids[link.target], linked=True)
        yield network.pk, *ends, link.type or "", link.confidence, link.reason
    for one, other in unlinked:
        ends = Pair.in_order(incident_ids[one], incident_ids[other], linked=False)
        yield network.pk, *ends, "", None, ""
