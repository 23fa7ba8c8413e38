"""GraphML, for Gephi, igraph, yEd and NetworkX."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from incidentweave.formats import network_sheets as sheets
from incidentweave.formats.xml_text import xml_safe
from incidentweave.network import Network

_TYPES = {str: "string", int: "int", float: "double", bool: "boolean"}
_ATTRIBUTES = "id", "source", "target"


def encode_graphml(network: Network, passages: sheets.Passages) -> bytes:
    """Few programs read mixed graphs, so a weak link is an edge whose `is_directed` is false."""
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    for kind, columns in (("node", sheets.INCIDENT_COLUMNS), ("edge", sheets.LINK_COLUMNS)):
        for name in (each for each in columns if each not in _ATTRIBUTES):
            about = {"for": kind, "attr.name": name, "attr.type": _TYPES[columns[name]]}
            SubElement(root, "key", about, id=name)
    graph = SubElement(root, "graph", edgedefault="directed")
    _add(graph, "node", sheets.INCIDENT_COLUMNS, sheets.incident_rows(network, passages))
    _add(graph, "edge", sheets.LINK_COLUMNS, sheets.link_rows(network, passages))
    indent(root)
    return tostring(root, encoding="utf-8", xml_declaration=True)


def _add(graph: Element, kind: str, columns: dict[str, type], rows: Iterable[sheets.Row]) -> None:
    for row in rows:
        element = SubElement(graph, kind)
        for name, value in zip(columns, row, strict=True):
            text = xml_safe(value) if isinstance(value, str) else str(value).lower()
            if name in _ATTRIBUTES:
                element.set(name, text)
            elif value not in (None, ""):
                SubElement(element, "data", key=name).text = text
