"""The incident-collection/1 format."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from incidentweave.collection import Collection
from incidentweave.errors import InputError, located_in
from incidentweave.formats import files, json_file, network_json

FORMAT = "incident-collection/1"
_SPACE_OR_BYTE_ORDER_MARK = b" \t\r\n\0\xef\xbb\xbf\xfe\xff"


def read_collection(path: str | Path) -> Collection:
    """Read and check a collection file. An InputError names the file and the cause."""
    with located_in(path):
        content = files.unpack(files.read_bytes(Path(path)))
        if content.lstrip(_SPACE_OR_BYTE_ORDER_MARK)[:1] not in b"{":
            raise InputError("it is not a collection file; `convert` makes one from news exports")
        return decode_collection(content)


def write_collection(collection: Collection, path: str | Path) -> None:
    files.write_bytes(Path(path), encode_collection(collection))


def decode_collection(content: bytes) -> Collection:
    data = json_file.decode(content, FORMAT)
    for document in data["documents"] if isinstance(data.get("documents"), list) else ():
        if isinstance(document, dict) and type(document.get("id")) is int:
            document["id"] = str(document["id"])
    collection = json_file.convert(data, Collection)
    if collection.gold:
        gold = network_json.complete(collection.gold, data["gold"]) if data["gold"] else None
        collection = replace(collection, gold=gold)
    collection.check()
    return collection


def encode_collection(collection: Collection) -> bytes:
    data = {"format": FORMAT} | msgspec.to_builtins(replace(collection, gold=None))
    if collection.gold:
        data["gold"] = network_json.labels_to_data(collection.gold)
    return json_file.encode(data)
