import pytest

from annotation.decisions import decide
from tests.examples import REFERENCES
from threading_app.runs import start_run


@pytest.fixture
def coder(owner, collection, add_member):
    """Annotate as `name`: a letter for each passage's answer and incident, and links like x>y."""

    def annotate(name, answers, incidents="", pairs=(), on=collection):
        member = owner.project.members.filter(user__username=name).first()
        member = member or add_member("annotator", name)
        decisions = [
            {"kind": "judge", "passage": ref, "answer": {"y": "yes", "n": "no", "u": "unsure"}[key]}
            for ref, key in zip(REFERENCES, answers, strict=False)
        ]
        decisions += [
            {"kind": "group", "passage": ref, "incident": key}
            for ref, key in zip(REFERENCES, incidents, strict=False)
            if key != "."
        ]
        decisions += [
            {"kind": "link", "source": source, "target": target, "linked": sign == ">"}
            for source, sign, target in pairs
        ]
        for decision in decisions:
            decide(member=member, collection=on, **decision)
        return member

    return annotate


@pytest.fixture
def run(owner, collection, finish):
    job = finish(start_run(member=owner, collection=collection))
    return collection.networks.get(pk=job.result["network"])
