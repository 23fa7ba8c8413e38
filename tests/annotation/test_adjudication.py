import pytest
from django.db import connection

from annotation.access import visible_gold
from annotation.assignments import assign
from annotation.decisions import decide
from annotation.models import Network
from annotation.networks import load_network
from workspace.projects import delete_project


@pytest.fixture
def api(owner, collection, visit):
    client, path = visit(owner), f"/api/collections/{collection.pk}/adjudication/"

    def call(route="", body=None):
        send = client.get(path + route) if body is None else client.post_json(path + route, body)
        return send.json()

    return call


def groups(network):
    return sorted(list(each["passages"]) for each in network["incidents"])


def open_items(status):
    return [(step["ties"], step["by_majority"], step["settled"]) for step in status["steps"]]


def test_the_majority_becomes_gold_on_every_step(owner, collection, coder, api):
    coder("ana", "ynyyyn", "x.xyy.", ["x>y"])
    coder("ben", "ynyyyy", "p.pqqr", ["p>q"])
    coder("cy", "nnyyyn", "..xyy.", ["y>x"])
    coder("di", "ynyyyn", "x.xyz.")
    assert open_items(api(body={})) == [(0, 2, 0), (0, 1, 0), (0, 1, 0)]
    assert api("gold/", {})["version"] == 1

    gold = load_network(visible_gold(owner, collection))
    fire, shots = gold.incidents
    assert (fire.passages, shots.passages) == (("a#0", "a#2"), ("b#0", "b#1"))
    assert [(link.source, link.target) for link in gold.links] == [(fire.id, shots.id)]
    assert (gold.judged, gold.label_confidence, gold.in_progress) == (None, {}, False)


def test_ties_wait_for_a_person_and_later_edits_make_a_new_version(collection, coder, api):
    coder("ana", "yyyyyn", "xwxyy.", ["x>y"])
    coder("ben", "ynyyyn", "x.xyz.", ["x-y"])
    assert open_items(api(body={})) == [(1, 0, 0), (1, 0, 0), (1, 0, 0)]
    draft = api("workbench/")["network"]
    assert "a#1" not in draft["judged"]
    assert groups(draft) == [["a#0", "a#2"], ["b#0"]]
    assert "3 open items" in api("gold/", {})["detail"]

    first = api("gold/", {"leave_ties_out": True})
    frozen = load_network(collection.networks.get(pk=first["network"]))
    assert (frozen.links, "a#1" in frozen.judged) == (None, False)
    assert "nothing has changed" in api("gold/", {"leave_ties_out": True})["detail"]

    fire, shots = (each["id"] for each in draft["incidents"])
    for decision in (
        {"kind": "judge", "passage": "a#1", "answer": "no"},
        {"kind": "group", "passage": "b#1", "incident": shots},
        {"kind": "link", "source": shots, "target": fire, "linked": True},
    ):
        assert api("decisions/", decision) == {"applied": True}
    assert open_items(api()) == [(0, 0, 1), (0, 0, 1), (0, 0, 0)]
    assert api("gold/", {})["version"] == 2
    assert load_network(collection.networks.get(pk=first["network"])) == frozen
    assert load_network(collection.networks.get(version=2)).links[0].source == shots


def test_a_lone_placing_is_the_majority_once_its_passage_is_on_subject(collection, coder, api):
    coder("ana", "ynyynn", "x.xy", ["x>y"])
    coder("ben", "ynnnnn", "x")
    api(body={})
    api("decisions/", {"kind": "judge", "passages": ["a#2", "b#0"], "answer": "yes"})
    assert open_items(api()) == [(0, 0, 2), (0, 2, 0), (0, 0, 0)]

    gold = load_network(collection.networks.get(pk=api("gold/", {})["network"]))
    fire, shots = gold.incidents
    assert (fire.passages, shots.passages) == (("a#0", "a#2"), ("b#0",))
    assert [(link.source, link.target) for link in gold.links] == [(fire.id, shots.id)]
    assert "nothing has changed" in api("gold/", {})["detail"]


def test_later_work_is_taken_in_without_touching_what_was_settled(coder, api):
    coder("ana", "yn", "x")
    coder("ben", "nn")
    api(body={})
    api("decisions/", {"kind": "judge", "passage": "a#0", "answer": "no"})
    for name in ("ana", "ben"):
        coder(name, "yyyy", "xxxy")
    assert api()["new_decisions"] == 16

    assert api(body={})["new_decisions"] == 0
    assert groups(api("workbench/")["network"]) == [["a#1", "a#2"], ["b#0"]]
    api("decisions/", {"kind": "undo"})
    assert api("workbench/")["network"]["relevant"] == []


def test_names_stay_on_the_server_until_they_are_asked_for(coder, api):
    coder("anastasia", "y")
    coder("benedict", "n")
    api(body={})
    assert "anastasia" not in str(api("workbench/"))
    names = {each["name"] for each in api("workbench/?names=true")["votes"]["coders"]}
    assert names == {"anastasia", "benedict"}


def test_a_second_adjudicator_stays_blind_until_they_open_the_draft(
    collection, coder, api, add_member, visit
):
    coder("ana", "y")
    api(body={})
    client, path = visit(add_member("adjudicator")), f"/collections/{collection.pk}/adjudication/"
    assert client.get(f"/api{path}workbench/").status_code == 403
    assert client.get(f"{path}step/1/").url == path
    client.post(path)
    assert client.get(f"/api{path}workbench/").json()["network"]["relevant"] == ["a#0"]
    listed = client.get(f"/api/collections/{collection.pk}/networks/").json()["results"]
    assert [each["kind"] for each in listed] == ["gold", "person"]


def test_a_project_can_be_deleted_with_all_of_this_in_it(owner, collection, coder, api):
    member = coder("ana", "yy", "xy", ["x>y"])
    decide(member=member, collection=collection, kind="note", passage="b#2", text="Odd")
    assign(member=owner, collections=[collection.pk], members=[member.pk], overlap=1)
    api(body={})
    assert api("workbench/")["votes"]["passages"] == ["b#2"]  # for its note
    assert api("gold/", {"leave_ties_out": True})["version"] == 1
    delete_project(member=owner)
    connection.check_constraints()
    assert not Network.objects.exists()


def test_with_no_work_there_is_nothing_to_adjudicate(api):
    assert "nobody has annotated" in api(body={})["detail"]
