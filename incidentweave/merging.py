"""Several collections as one."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from msgspec.structs import replace

from incidentweave.collection import Collection, Document, document_id_of
from incidentweave.errors import InputError
from incidentweave.identifiers import MAX_IDENTIFIER_LENGTH, require_distinct
from incidentweave.network import Network

_CONFIDENCES = "label_confidence", "incident_confidence"


def merge_collections(collections: Sequence[Collection], *, name: str) -> Collection:
    """Join documents, timelines and gold. What nobody judged in a part stays unjudged."""
    require_distinct((part.name for part in collections), "collection name")
    homes: dict[str, tuple[Collection, Document]] = {}
    collections = list(_with_clashes_renamed(collections))
    for part in collections:
        for document in part.documents:
            home, first = homes.setdefault(document.id, (part, document))
            # The same article may be in two parts, unless both have an opinion on it.
            if first != document or (home is not part and home.gold and part.gold):
                cause = "with different content" if first != document else "each with gold"
                raise InputError(
                    f"duplicate document id {document.id!r} in {home.name!r} and {part.name!r}, "
                    f"{cause}"
                )
            if part.gold:
                homes[document.id] = part, document
    golds = [_gold_standing_alone(part, part.gold) for part in collections if part.gold]
    return Collection(
        name=name,
        query=" ".join(dict.fromkeys(part.query for part in collections if part.query)),
        documents=tuple(document for _, document in homes.values()),
        gold=_join(golds) if golds else None,
        timelines=tuple(timeline for part in collections for timeline in part.timelines),
    )


def _with_clashes_renamed(collections: Sequence[Collection]) -> Iterator[Collection]:
    """Where an earlier part has another article by the same id, prefix the id with the name."""
    seen: dict[str, Document] = {}
    for part in collections:
        clashes = (each.id for each in part.documents if seen.setdefault(each.id, each) != each)
        names = {old: f"{part.name}/{old}"[-MAX_IDENTIFIER_LENGTH:] for old in clashes}
        yield _renamed(part, names) if names else part


def _renamed(part: Collection, names: dict[str, str]) -> Collection:
    def one(reference: str) -> str:
        old = document_id_of(reference)
        return names.get(old, old) + reference.removeprefix(old)

    def each(references: Iterable[str]) -> tuple[str, ...]:
        return tuple(map(one, references))

    gold = part.gold and replace(
        part.gold,
        judged=part.gold.judged and each(part.gold.judged),
        unsure=each(part.gold.unsure),
        relevant=each(part.gold.relevant),
        incidents=tuple(
            replace(i, passages=each(i.passages), key_passage=i.key_passage and one(i.key_passage))
            for i in part.gold.incidents
        ),
        **{
            name: {one(ref): value for ref, value in getattr(part.gold, name).items()}
            for name in _CONFIDENCES
        },
    )
    timelines = tuple(
        replace(line, entries=tuple(replace(e, passages=each(e.passages)) for e in line.entries))
        for line in part.timelines
    )
    documents = tuple(replace(d, id=names.get(d.id, d.id)) for d in part.documents)
    return replace(part, documents=documents, gold=gold, timelines=timelines)


def _gold_standing_alone(collection: Collection, gold: Network) -> Network:
    """Prefix the ids, and spell out each "all", which would mean more in a larger collection."""

    def prefixed(identifier: str) -> str:
        return f"{collection.name}/{identifier}"

    pairs = gold.judged_pairs
    if pairs is None and gold.links is not None:
        pairs = tuple(combinations([incident.id for incident in gold.incidents], 2))
    return replace(
        gold,
        judged=tuple(collection.references()) if gold.judged is None else gold.judged,
        incidents=tuple(
            replace(each, id=prefixed(each.id), topic=each.topic and prefixed(each.topic))
            for each in gold.incidents
        ),
        links=gold.links
        and tuple(
            replace(link, source=prefixed(link.source), target=prefixed(link.target))
            for link in gold.links
        ),
        judged_pairs=pairs and tuple((prefixed(a), prefixed(b)) for a, b in pairs),
    )


def _join(golds: Sequence[Network]) -> Network:
    fields = ["judged", "unsure", "relevant", "incidents"]
    if any(gold.links is not None for gold in golds):
        fields += ["links", "judged_pairs"]
    joined = {
        name: tuple(item for gold in golds for item in getattr(gold, name) or ()) for name in fields
    }
    confidences = {
        name: {ref: value for gold in golds for ref, value in getattr(gold, name).items()}
        for name in _CONFIDENCES
    }
    return replace(Network(), **joined, **confidences)
