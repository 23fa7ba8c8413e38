import gzip
import json
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from incidentweave.errors import InputError
from incidentweave.formats import files
from incidentweave.formats.collection_json import decode_collection, encode_collection
from incidentweave.formats.network_json import read_network, write_network
from tests.examples import BAD_FILES, collection_bytes, collection_data, networks

CLEAN = decode_collection(collection_bytes())


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_gets_one_line_that_names_the_cause(cause):
    with pytest.raises(InputError, match=re.escape(cause)) as raised:
        decode_collection(BAD_FILES[cause])
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_files_as_people_save_them(encoding, pack):
    text = json.dumps(collection_data(), indent=2).replace("\n", "\r\n")
    assert decode_collection(pack(text.encode(encoding))) == CLEAN


def test_null_is_absent_and_unstorable_characters_are_cleaned():
    document = {"id": "a", "title": None, "passages": ["cut \ud83d and \0"]}
    collection = decode_collection(collection_bytes(documents=[document], gold=None))
    assert collection.documents[0].title == ""
    assert collection.documents[0].passages == ("cut \ufffd and ",)


def test_relevant_follows_from_the_incidents_when_it_is_left_out():
    assert (
        decode_collection(collection_bytes(gold=collection_data()["gold"] | {"relevant": None}))
        == CLEAN
    )


def test_a_file_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="unpacked, it is larger than the limit"):
        decode_collection(gzip.compress(b" " * 1001))


@given(gold=networks(), title=st.text(st.characters(codec="utf-8", min_codepoint=1)))
def test_collections_round_trip(gold, title):
    first, second = CLEAN.documents
    collection = replace(CLEAN, gold=gold, documents=(replace(first, title=title), second))
    assert decode_collection(encode_collection(collection)) == collection


@given(network=networks(), name=st.sampled_from(["n.json", "n.json.gz"]))
def test_networks_round_trip(tmp_path_factory, network, name):
    path = tmp_path_factory.getbasetemp() / name
    write_network(network, path)
    assert read_network(path) == network
    assert path.read_bytes().startswith(b"\x1f\x8b") == name.endswith(".gz")


@given(st.integers(0, len(collection_bytes())), st.integers(0, 12), st.binary(max_size=4))
def test_a_damaged_file_is_refused_plainly_or_read_as_a_valid_one(start, length, patch):
    content = collection_bytes()
    collection = CLEAN
    with suppress(InputError):
        collection = decode_collection(content[:start] + patch + content[start + length :])
    assert decode_collection(encode_collection(collection)) == collection
