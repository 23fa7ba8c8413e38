"""Several collections as one."""

from collections.abc import Sequence
from itertools import combinations

from msgspec.structs import replace

from incidentweave.collection import Collection
from incidentweave.errors import InputError
from incidentweave.identifiers import require_distinct
from incidentweave.network import Network


def merge_collections(collections: Sequence[Collection], *, name: str) -> Collection:
    """Join documents, timelines and gold. What nobody judged in a part stays unjudged."""
    require_distinct((part.name for part in collections), "collection name")
    homes: dict[str, str] = {}
    for part in collections:
        for document in part.documents:
            if homes.setdefault(document.id, part.name) != part.name:
                raise InputError(
                    f"duplicate document id {document.id!r}, "
                    f"in both {homes[document.id]!r} and {part.name!r}"
                )
    golds = [_gold_standing_alone(part, part.gold) for part in collections if part.gold]
    merged = Collection(
        name=name,
        query=" ".join(dict.fromkeys(part.query for part in collections if part.query)),
        documents=tuple(document for part in collections for document in part.documents),
        gold=_join(golds) if golds else None,
        timelines=tuple(timeline for part in collections for timeline in part.timelines),
    )
    merged.check()
    return merged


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
    return replace(Network(), **joined)
