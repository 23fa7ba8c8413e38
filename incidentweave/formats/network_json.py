"""The incident-network/1 format."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from incidentweave.errors import located_in
from incidentweave.formats import files, json_file
from incidentweave.network import Network

FORMAT = "incident-network/1"


def read_network(path: str | Path) -> Network:
    """Read a network file. Check it against its collection with `Network.check`."""
    with located_in(path):
        return network_from_data(json_file.decode(files.read_bytes(Path(path)), FORMAT))


def network_from_data(data: dict[str, Any]) -> Network:
    return complete(json_file.convert(data, Network), data)


def write_network(network: Network, path: str | Path) -> None:
    files.write_bytes(Path(path), encode_network(network))


def encode_network(network: Network) -> bytes:
    return json_file.encode(network_to_data(network))


def network_to_data(network: Network) -> dict[str, Any]:
    header = {
        "format": FORMAT,
        "collection": network.collection,
        "system": network.system,
        "parameters": network.parameters,
    }
    return header | {"relevant": [], "incidents": []} | labels_to_data(network)


def complete(network: Network, data: dict[str, Any]) -> Network:
    """Fill in what the keys that `data` leaves out imply."""
    relevant = network.relevant
    if "relevant" not in data:
        relevant = tuple(ref for incident in network.incidents for ref in incident.passages)
    links = () if network.links is None and network.judged_pairs else network.links
    return replace(network, relevant=tuple(dict.fromkeys(relevant)), links=links)


def labels_to_data(network: Network) -> dict[str, Any]:
    """The keys that a network file shares with a collection's gold."""
    data = {"relevant": []} | msgspec.to_builtins(network)
    for link in data.get("links", ()):
        link.setdefault("type", None)
    return data
