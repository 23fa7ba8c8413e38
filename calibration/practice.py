"""The practice: a small made-up network, and one question with no clock."""

from functools import cache

from incidentweave.collection import Collection, Document
from incidentweave.network import Incident, Link, Network
from incidentweave.studies.answers import holds_answer
from incidentweave.studies.material import Material, as_shown

QUESTION = "How many people were rescued from the ferry?"
_ANSWER = "41"
_REPORTS = {
    "2020-02-03": "A storm hit the coast on Monday, with winds that closed the harbour all day.",
    "2020-02-04": "A ferry ran aground on Tuesday. Lifeboats rescued all 41 people on board.",
    "2020-02-06": "Police opened an inquiry on Thursday into why the ferry had sailed.",
}


@cache
def material() -> Material:
    documents = (
        Document(id=day, published=day, passages=(text,)) for day, text in _REPORTS.items()
    )
    collection = Collection(name="practice", documents=tuple(documents))
    storm, wreck, inquiry = _REPORTS
    network = Network(
        incidents=tuple(Incident(day, (f"{day}#0",)) for day in _REPORTS),
        links=(Link(storm, wreck, "consequence"), Link(wreck, inquiry, "reaction")),
    )
    return Material(collection, as_shown(collection, network))


def is_right(answer: str) -> bool:
    return holds_answer(answer[:200], _ANSWER)
