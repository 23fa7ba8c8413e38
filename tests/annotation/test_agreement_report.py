import json

import pytest
from django.db.models import F

from annotation.agreement import agreement_report
from annotation.assisted import start_assisted
from annotation.decisions import decide
from annotation.models import Decision
from annotation.progress import set_finished
from incidentweave.commands import run_command
from tests.examples import collection_bytes


def test_unsure_and_unjudged_are_missing_and_counted(owner, collection, coder, visit):
    coder("first", "yynnyy")
    coder("second", "ynnnu")
    report = visit(owner).get(f"/api/collections/{collection.pk}/agreement/").json()

    expected = {"kappa": 0.5, "observed": 0.75, "expected": 0.5, "items": 4, "left_out": 2}
    assert report["cohen"][0]["agreement"].items() >= expected.items()
    assert report["cohen"][0]["first"] == report["coders"][0]["network"]
    assert report["fleiss"]["kappa"] == pytest.approx(7 / 15)
    assert report["left_out"] == 2
    assert [(each["unsure"], each["unjudged"]) for each in report["coders"]] == [(0, 0), (1, 1)]


def test_unanimous_answers_are_explained(owner, collection, coder, visit):
    coder("first", "nnn")
    coder("second", "nnn")
    page = visit(owner).get(f"/collections/{collection.pk}/agreement/").text
    assert "Undefined" in page
    assert "agreed 100% of the time" in page
    assert "Every label was the same" in page


def test_steps_two_and_three_and_the_disagreements_behind_them(owner, collection, coder, visit):
    coder("first", "ynyyyn", "x.xyy.", ["x>y"])
    coder("second", "ynyyyn", "x.xyz.", ["x>y", "z>x", "y-z"])
    client, path = visit(owner), f"/collections/{collection.pk}"
    _, grouping, linking = client.get(f"/api{path}/agreement/").json()["steps"]
    assert [grouping["fleiss"][key] for key in ("items", "observed")] == [6, pytest.approx(5 / 6)]
    assert [linking["fleiss"][key] for key in ("items", "left_out", "observed")] == [4, 2, 0.5]

    assert client.get(f"/api{path}/disagreements/?step=3").status_code == 403
    assert "A led to B" not in client.get(f"{path}/disagreements/?step=3").text
    client.post(f"/api{path}/unblinding/")
    [dispute] = client.get(f"/api{path}/disagreements/?step=3&names=true").json()["results"]
    assert (dispute["first"], dispute["second"], dispute["items"]) == (["a#0", "a#2"], ["b#1"], 2)
    labels = {each["coder"]: each["label"] for each in dispute["labels"]}
    assert labels == {"first": "A led to B", "second": "B led to A"}
    page = client.get(f"{path}/disagreements/?step=2").text
    assert ("two incidents" in page, "Coder 1" in page, "second" in page) == (True, True, False)


def test_the_command_gives_the_pages_numbers(owner, collection, coder, visit, tmp_path, capsys):
    for name, answers in {"zoe": "yynnyu", "=cmd": "ynnn", "bo": "yyynn"}.items():
        coder(name, answers)
    client, path = visit(owner), f"/api/collections/{collection.pk}"
    assert client.get(f"{path}/labels/").status_code == 403
    client.post(f"{path}/unblinding/")
    (tmp_path / "labels.csv").write_bytes(content := client.get(f"{path}/labels/").content)
    assert b",=cmd" not in content
    run_command("agreement", [str(tmp_path / "labels.csv"), "--json"])

    printed, shown = json.loads(capsys.readouterr().out), client.get(f"{path}/agreement/").json()
    assert printed["fleiss_kappa"] == shown["fleiss"]["kappa"]
    assert printed["fleiss_kappa_interval"] == shown["fleiss"]["interval"]
    assert printed["krippendorff_alpha"] == shown["steps"][0]["krippendorff"]["alpha"]
    assert printed["items_left_out"] == shown["left_out"] == 1


def test_a_project_pools_its_collections_by_person(owner, collection, coder, import_files, visit):
    import_files(collection_bytes(name="other"))
    other = owner.project.collections.get(name="other")
    for name, answers, where in [
        ("bo", "yn", collection),
        ("cy", "yn", collection),
        ("al", "nnn", other),
        ("bo", "yyn", other),
        ("cy", "yn", other),
    ]:
        coder(name, answers, on=where)
    client, path = visit(owner), f"/projects/{owner.project_id}"
    report = client.get(f"/api{path}/agreement/").json()
    assert [(each["name"], each["yes"]) for each in report["coders"]] == [
        ("al", 0),
        ("bo", 3),
        ("cy", 2),
    ]
    pairs = [
        (each["agreement"]["items"], each["agreement"]["observed"]) for each in report["cohen"]
    ]
    assert pairs == [(3, pytest.approx(1 / 3)), (2, 0.5), (4, 0.75)]
    assert "Each collection" in client.get(f"{path}/agreement/").text
    assert "2 of 3" in client.get(f"{path}/disagreements/").text


def test_the_report_says_who_was_ranked_and_who_went_on_after_reading_it(
    owner, collection, coder, visit
):
    ranked = coder("ana", "yyy", "xxy...")
    coder("owner", "yn")
    path = f"/collections/{collection.pk}"
    assert visit(ranked).get(f"/api{path}/ranking/incidents/").status_code == 200
    assert "Ranking was on" in visit(owner).get(f"{path}/agreement/?step=2").text
    assert "Ranking was on" not in visit(owner).get(f"{path}/agreement/?step=3").text
    coder("owner", "yyy")
    coders = visit(owner).get(f"/api{path}/agreement/").json()["coders"]
    assert [each["decisions_after_reading_agreement"] for each in coders] == [0, 3]


def test_assisted_work_counts_only_on_request_and_only_where_checked(
    owner, collection, coder, run, visit
):
    coder("ana", "yyyyyy")
    start_assisted(member=owner, collection=collection, run_id=run.pk)
    decide(member=owner, collection=collection, kind="judge", passage="a#1", answer="yes")

    def items(query):
        path = f"/api/collections/{collection.pk}/agreement/{query}"
        return visit(owner).get(path).json()["fleiss"]["items"]

    assert (items(""), items("?assisted=true")) == (0, 1)
    set_finished(member=owner, collection=collection, finished=True)
    assert (items(""), items("?assisted=true")) == (0, 6)


def test_a_decision_that_is_committed_after_a_later_one_still_counts(owner, collection, coder):
    """PostgreSQL gives out ids as rows are written, whichever transaction ends first."""
    first = coder("first", "yy")
    coder("second", "yn")
    Decision.objects.filter(made_by__username="second").update(id=F("id") + 1000)
    assert agreement_report(owner, collection).fleiss.observed == 0.5

    decide(member=first, collection=collection, kind="judge", passage="a#1", answer="no")
    *_, before, late = Decision.objects.filter(made_by=first.user)
    Decision.objects.filter(pk=late.pk).update(id=before.pk + 1)
    assert agreement_report(owner, collection).fleiss.observed == 1
