"""Made-up news of a flood, with four days that matter among many that do not."""

import random
from datetime import date, timedelta

import msgspec

from incidentweave.collection import Collection, Document
from incidentweave.storyline import Entry, Storyline

START = date(2021, 5, 3)
EVENTS = {
    0: "The Orle river burst its banks and the flood swept through Tessaly",
    6: "A dam collapsed above Tessaly and the flood killed nineteen villagers",
    13: "Mayor Ida Brank resigned over the failed flood warnings in Tessaly",
    20: "A court convicted the dam engineer of negligence over the Tessaly flood",
}
DETAILS = [
    "as sirens sounded across the valley",
    "according to regional emergency officials",
    "while rescue boats searched flooded streets",
    "despite earlier assurances from water authorities",
    "leaving thousands of households without power",
]
WHO = "Bakers Teachers Anglers Drivers Nurses Florists Joiners Students Potters Weavers".split()  # noqa: SIM905
DID = "counted repaired painted borrowed stacked cleaned ordered carried".split()  # noqa: SIM905
WHAT = "lanterns benches ladders barrels fences blankets bicycles kettles crates".split()  # noqa: SIM905
WHERE = "chapel market quarry orchard school harbour library foundry".split()  # noqa: SIM905


def flood_news():
    pick = random.Random(0).choice
    documents = []

    def publish(day, *passages):
        filler = [
            f"{pick(WHO)} {pick(DID)} {pick(range(2, 900))} {pick(WHAT)} near the {pick(WHERE)}."
            for _ in range(4)
        ]
        documents.append(
            Document(
                id=f"d{len(documents)}",
                published=str(START + timedelta(day)),
                source=pick(["Orle Post", "Valley Wire"]),
                passages=(*passages, " ".join(filler[:2]), *filler[2:], "He declined to say why."),
            )
        )

    for day in range(24):
        publish(day)
    for day, event in EVENTS.items():
        when = START + timedelta(day)
        for detail in DETAILS:
            publish(day, f"{event} on {when:%A}, {detail}.")
        publish(day + 3, f"{event} on {when.day} May, an inquiry heard.")
    entries = tuple(Entry(START + timedelta(day), (f"{text}.",)) for day, text in EVENTS.items())
    timelines = (Storyline(entries, "desk"),)
    return Collection(name="flood", query="flood", documents=tuple(documents), timelines=timelines)


FLOOD = flood_news()
FLOOD_DATA = msgspec.json.decode(msgspec.json.encode(FLOOD)) | {"gold": None}
