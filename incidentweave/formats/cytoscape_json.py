"""The JSON that Cytoscape and cytoscape.js read."""

from typing import Any

from incidentweave.formats import json_file
from incidentweave.formats import network_sheets as sheets
from incidentweave.network import Network


def encode_cytoscape(network: Network, passages: sheets.Passages) -> bytes:
    nodes = [_data(sheets.INCIDENT_COLUMNS, row) for row in sheets.incident_rows(network, passages)]
    edges = [_data(sheets.LINK_COLUMNS, row) for row in sheets.link_rows(network, passages)]
    elements = {
        # Cytoscape shows `name`, and NetworkX takes `value` for the id.
        "nodes": [{"data": node | {"name": node["label"], "value": node["id"]}} for node in nodes],
        "edges": [{"data": edge} for edge in edges],
    }
    header = {"data": {"name": network.collection}, "directed": True, "multigraph": False}
    return json_file.encode(header | {"elements": elements})


def _data(columns: dict[str, type], row: sheets.Row) -> dict[str, Any]:
    return {name: value for name, value in zip(columns, row, strict=True) if value is not None}
