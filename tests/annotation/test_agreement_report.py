import pytest

from annotation.decisions import decide
from tests.examples import REFERENCES


@pytest.fixture
def answer(collection, add_member):
    def give(name, keys):
        member = add_member("annotator", name)
        for passage, key in zip(REFERENCES, keys, strict=False):
            reply = {"y": "yes", "n": "no", "u": "unsure"}[key]
            decide(
                member=member, collection=collection, kind="judge", passage=passage, answer=reply
            )

    return give


def test_unsure_and_unjudged_are_missing_and_counted(owner, collection, answer, visit):
    answer("first", "yynnyy")
    answer("second", "ynnnu")
    report = visit(owner).get(f"/api/collections/{collection.pk}/agreement/").json()

    assert report["cohen"][0]["agreement"] == {
        "kappa": 0.5,
        "observed": 0.75,
        "expected": 0.5,
        "items": 4,
    }
    assert report["fleiss"]["kappa"] == pytest.approx(7 / 15)
    assert report["left_out"] == 2
    assert [(each["unsure"], each["unjudged"]) for each in report["coders"]] == [(0, 0), (1, 1)]


def test_unanimous_answers_are_explained(owner, collection, answer, visit):
    answer("first", "nnn")
    answer("second", "nnn")
    page = visit(owner).get(f"/collections/{collection.pk}/agreement/").text
    assert "Undefined" in page
    assert "agreed 100% of the time" in page
