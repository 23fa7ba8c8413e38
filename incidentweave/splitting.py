"""One collection as several."""

from collections.abc import Iterator

from msgspec.structs import replace

from incidentweave.collection import Collection, document_id_of
from incidentweave.network import Network


def split_collection(collection: Collection, count: int) -> Iterator[Collection]:
    """Up to `count` runs of articles in order of date, each with its share of the gold."""
    documents = collection.documents_by_date()
    count = min(count, len(documents))
    for number in range(count):
        own = documents[number * len(documents) // count : (number + 1) * len(documents) // count]
        gold = collection.gold and _within(collection.gold, {each.id for each in own})
        yield Collection(name=collection.name, documents=tuple(own), gold=gold)


def _within(gold: Network, document_ids: set[str]) -> Network:
    def kept(references: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(ref for ref in references if document_id_of(ref) in document_ids)

    incidents = (replace(each, passages=kept(each.passages)) for each in gold.incidents)
    by_id = {each.id: each for each in incidents if each.passages}
    return replace(
        gold,
        judged=gold.judged and kept(gold.judged),
        unsure=kept(gold.unsure),
        relevant=kept(gold.relevant),
        incidents=tuple(by_id.values()),
        links=gold.links and tuple(k for k in gold.links if {k.source, k.target} <= by_id.keys()),
        judged_pairs=gold.judged_pairs
        and tuple(p for p in gold.judged_pairs if {*p} <= by_id.keys()),
    )
