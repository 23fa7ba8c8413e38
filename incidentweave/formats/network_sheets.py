"""A network as three tidy tables: a row for each incident, each link and each label."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from incidentweave.collection import Collection, Passage
from incidentweave.formats.sheets import ARTICLE_COLUMNS, Sheet, Value
from incidentweave.incidents.description import describe
from incidentweave.network import Network

INCIDENT_COLUMNS: dict[str, type] = {
    "id": str, "label": str, "topic": str, "date": str, "date_is_stated": bool, "place": str,
    "passages": int, "articles": int, "key_passage": str, "text": str,
}  # fmt: skip
LINK_COLUMNS: dict[str, type] = {
    "source": str, "target": str, "type": str, "is_directed": bool, "confidence": float,
    "reason": str,
}  # fmt: skip
_LABEL_COLUMNS = [
    "passage", "article", "position", "published", "label", "confidence", "incident", "text",
]  # fmt: skip
_COLUMNS = {"incidents": [*INCIDENT_COLUMNS], "links": [*LINK_COLUMNS], "labels": _LABEL_COLUMNS}
TABLES = list(_COLUMNS)

Passages = Mapping[str, Passage]  # by reference, in order of date
Row = Sequence[Value]


def passages_of(collection: Collection) -> dict[str, Passage]:
    return {passage.reference: passage for passage in collection.passages()}


def network_sheet(table: str, networks: Mapping[str, Network], passages: Passages) -> Sheet:
    """One of TABLES, for several networks by name."""
    rows_of = {"incidents": incident_rows, "links": link_rows, "labels": _label_rows}[table]
    rows: list[Row] = [
        (name, *row) for name, network in networks.items() for row in rows_of(network, passages)
    ]
    return Sheet(["network", *_COLUMNS[table]], rows)


def article_sheet(collection: Collection) -> Sheet:
    """A row for each passage. Importing it gives the same articles."""
    rows: list[Row] = [
        (each.id, each.title, each.published, each.source, position, text)
        for each in collection.documents
        for position, text in enumerate(each.passages)
    ]
    return Sheet(ARTICLE_COLUMNS, rows)


def incident_rows(network: Network, passages: Passages) -> Iterator[Row]:
    """What a person's network does not say of an incident is worked out, as on its page."""
    order = {reference: number for number, reference in enumerate(passages)}
    for each in network.with_topics().incidents:
        own = [passages[ref] for ref in sorted(each.passages, key=order.__getitem__)]
        if each.key_passage not in each.passages:
            each = describe(own).applied_to(replace(each, key_passage=None))
        about = each.topic, each.date, each.date_is_stated, each.place
        sizes = len(own), len({passage.document.id for passage in own})
        key = each.key_passage or own[0].reference
        yield each.id, each.label or each.id, *about, *sizes, key, passages[key].text


def link_rows(network: Network, passages: Passages) -> Iterator[Row]:
    for link in network.links or ():
        yield link.source, link.target, link.type, link.is_strong, link.confidence, link.reason


def _label_rows(network: Network, passages: Passages) -> Iterator[Row]:
    """A passage that is not yet judged has no row."""
    labels = dict.fromkeys(passages if network.judged is None else network.judged, "no")
    labels |= dict.fromkeys(network.unsure, "unsure") | dict.fromkeys(network.relevant, "yes")
    homes = {ref: incident.id for incident in network.incidents for ref in incident.passages}
    for ref, each in passages.items():
        if ref in labels:
            place = ref, each.document.id, each.position, each.document.published
            yield *place, labels[ref], network.label_confidence.get(ref), homes.get(ref), each.text
