"""Small made-up inputs that tests share."""

import json
import random

from hypothesis import strategies as st
from msgspec.structs import replace

from incidentweave.collection import Collection, Document
from incidentweave.formats.collection_json import decode_collection
from incidentweave.network import LINK_TYPES, Incident, Link, Network

MARKUP = '<img src="x" id="injected"> & "quotes"'


def collection_data(**changes):
    return {
        "format": "incident-collection/1",
        "name": "mill-town",
        "query": "mill unrest",
        "documents": [
            {
                "id": "a",
                "title": "Fire at the mill",
                "published": "2021-05-01",
                "source": "Mill Town Post",
                "passages": [
                    "Rioters set fire to the paper mill on Friday night.",
                    "The council will debate its budget in June.",
                    "The mill fire that rioters set burned all night.",
                ],
            },
            {
                "id": "b",
                "title": "Shots at the bridge",
                "published": "2021-05-02T09:30:00+02:00",
                "source": "",
                "passages": [
                    "Police shot two suspected rioters at the bridge.",
                    "Both men shot by police at the bridge are in hospital.",
                    "Rain is forecast.",
                ],
            },
        ],
        "gold": {
            "relevant": ["a#0", "a#2", "b#0", "b#1"],
            "incidents": [
                {"id": "fire", "label": "Gold fire", "passages": ["a#0", "a#2"]},
                {"id": "shots", "passages": ["b#0", "b#1"]},
            ],
            "links": [{"from": "fire", "to": "shots", "type": "reaction"}],
        },
    } | changes


STUDY_QUESTIONS = [
    {
        "text": "What was set on fire?",
        "accepted": ["paper mill", "pulp works"],
        "passages": ["a#0"],
    },
    {"text": "How many were shot?", "accepted": ["two"], "passages": ["b#0"]},
]


def collection_bytes(**changes):
    return json.dumps(collection_data(**changes)).encode()


MILL_TOWN = decode_collection(collection_bytes())


def articles(*dated_passages):
    """A collection from (published, passages), with the ids d0, d1 and so on."""
    documents = (
        Document(id=f"d{number}", published=published, passages=tuple(passages))
        for number, (published, passages) in enumerate(dated_passages)
    )
    return Collection(name="articles", documents=tuple(documents))


def many_incidents(count):
    """Changes for `collection_data`: an incident for each article, in chains of three."""
    numbers = range(count)
    incidents = [{"id": f"i{n}", "topic": f"t{n // 3}", "passages": [f"d{n}#0"]} for n in numbers]
    links = [{"from": f"i{n - 1}", "to": f"i{n}"} for n in numbers if n % 3]
    return {
        "documents": [{"id": f"d{n}", "passages": [f"A raid hit town{n}."]} for n in numbers],
        "gold": {"incidents": incidents, "links": links},
    }


def harvest_news(seed):
    """Gold on a peaceful subject: two farms sow a crop and then harvest it."""
    pick = random.Random(seed).choice
    steps = [(crop, verb) for crop in ("barley", "rice") for verb in ("sowed", "harvested")]
    dated, incidents = [], {}
    for day, (crop, verb) in enumerate(steps * 2):
        farm = f"Farmers {verb} {crop} in {pick(range(10, 9999))} fields"
        town = f"The {pick(['council', 'choir', 'school'])} met {pick(range(10, 9999))} times."
        dated.append((f"2021-05-0{day + 1}", [f"{farm} by the river.", town, f"{farm} by hand."]))
        incidents.setdefault(f"{verb} {crop}", []).extend([f"d{day}#0", f"d{day}#2"])
    gold = Network(
        relevant=tuple(f"d{day}#{n}" for day in range(len(dated)) for n in (0, 2)),
        incidents=tuple(Incident(name, tuple(refs)) for name, refs in incidents.items()),
        links=tuple(Link(f"sowed {crop}", f"harvested {crop}") for crop in ("barley", "rice")),
    )
    return replace(articles(*dated), name=f"harvest-{seed}", gold=gold)


def _gold(**changes):
    return collection_bytes(gold=collection_data()["gold"] | changes)


_FIRST = collection_data()["documents"][0]
_FIRE, _SHOTS = collection_data()["gold"]["incidents"]

# Each file's content, by the words that its error message must hold.
BAD_FILES = {
    "broken JSON at line 1": collection_bytes()[:-9],
    "the file is empty": b" \n",
    "gzip data is damaged": b"\x1f\x8b\x08\x00broken",
    "not UTF-8": collection_bytes().replace(b"Rain", b"R\xe9gen"),
    "nested too deeply": b"[" * 200_000,
    "NaN is not a JSON value": collection_bytes(query=float("nan")),
    "duplicate key 'name'": collection_bytes().replace(b'"query"', b'"name"'),
    "its format is 'storyline/1'": collection_bytes(format="storyline/1"),
    "names no format": b"[1, 2]",
    "Expected a list, got text in quotes at documents[0].passages": collection_bytes(
        documents=[_FIRST | {"passages": "One text"}]
    ),
    "date '01/02/2021'": collection_bytes(documents=[_FIRST | {"published": "01/02/2021"}]),
    "the collection is empty": collection_bytes(documents=[], gold=None),
    "no passage with any text": collection_bytes(documents=[_FIRST | {"passages": [" "]}]),
    "duplicate document id 'a'": collection_bytes(documents=[_FIRST, _FIRST]),
    "unknown passage reference 'a#3'": _gold(relevant=["a#3"]),
    "'a#0' is in two incidents": _gold(incidents=[_FIRE, _SHOTS | {"passages": ["a#0"]}]),
    "duplicate incident id 'fire'": _gold(incidents=[_FIRE, _SHOTS | {"id": "fire"}]),
    "missing from relevant": _gold(relevant=["a#0"]),
    "missing from judged": _gold(judged=["a#0"]),
    "unknown incident 'flood'": _gold(links=[{"from": "fire", "to": "flood"}]),
    "paired with itself": _gold(links=[{"from": "fire", "to": "fire"}]),
    "duplicate link": _gold(
        links=[{"from": "fire", "to": "shots"}, {"from": "shots", "to": "fire"}]
    ),
    "unknown link type 'cause' at gold.links[0].type": _gold(
        links=[{"from": "fire", "to": "shots", "type": "cause"}]
    ),
}

REFERENCES = [f"{document}#{index}" for document in "ab" for index in range(3)]


@st.composite
def networks(draw, references=REFERENCES, partial=True):
    """Any consistent network. A `partial` one may leave passages and pairs unjudged."""
    names = ["w", "x", "y", "z"]
    homes = {ref: draw(st.sampled_from(["off", *names, *["open"] * partial])) for ref in references}
    incidents = tuple(
        Incident(name, tuple(ref for ref in references if homes[ref] == name))
        for name in names
        if name in homes.values()
    )
    links, seen = [], []
    for number, first in enumerate(incidents):
        for second in incidents[number + 1 :]:
            verdict = draw(st.sampled_from(["unseen", "none", "forward", "backward"]))
            ends = (first.id, second.id)[:: -1 if verdict == "backward" else 1]
            seen += [(first.id, second.id)] * (verdict != "unseen")
            if verdict in ("forward", "backward"):
                links.append(Link(*ends, draw(st.sampled_from([None, *LINK_TYPES]))))
    judged = tuple(ref for ref in references if homes[ref] != "open")
    return Network(
        judged=None if len(judged) == len(references) else judged,
        relevant=tuple(ref for ref in references if homes[ref] in names),
        incidents=incidents,
        links=tuple(links),
        judged_pairs=tuple(seen) if partial and draw(st.booleans()) else None,
    )
