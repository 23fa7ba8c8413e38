"""Assignments, progress, guidelines, ranking and assisted work."""

import re
from collections import Counter, defaultdict

import pytest

from annotation.assignments import assign
from annotation.decisions import decide
from annotation.networks import load_network
from annotation.progress import set_finished
from incidentweave.errors import InputError
from tests.examples import collection_bytes


@pytest.fixture
def six(owner, import_files):
    import_files(*(collection_bytes(name=f"c{number}") for number in range(6)))
    return list(owner.project.collections.values_list("pk", flat=True))


def test_collections_are_shared_evenly_and_every_two_people_overlap(owner, six, add_member):
    people = [add_member("annotator", name).pk for name in "abcd"]
    teams = defaultdict(list)
    for each in assign(member=owner, collections=six, members=people):
        teams[each.collection_id].append(each.member_id)
    assert Counter(pk for team in teams.values() for pk in team) == dict.fromkeys(people, 3)
    assert len(set(map(frozenset, teams.values()))) == 6
    assert assign(member=owner, collections=six, members=people) == []


def test_only_the_chosen_share_overlaps(owner, six, annotator):
    made = assign(member=owner, collections=six, members=[owner.pk, annotator.pk], overlap_share=50)
    assert sorted(Counter(each.collection_id for each in made).values()) == [1, 1, 1, 2, 2, 2]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"overlap": 2}, "needs as many people"),
        ({"members": [0]}, "no annotating member 0"),
        ({"collections": [0]}, "no collection 0"),
        ({"assisted": True}, "no run to correct"),
    ],
)
def test_a_bad_assignment_is_refused(owner, collection, change, message):
    good = {"collections": [collection.pk], "members": [owner.pk], "overlap": 1}
    with pytest.raises(InputError, match=message):
        assign(member=owner, **good | change)


def test_the_home_page_continues_where_one_left_off(owner, collection, annotator, coder, visit):
    client, path = visit(annotator), f"/collections/{collection.pk}"
    assert collection.name not in client.get("/").text
    assign(member=owner, collections=[collection.pk], members=[annotator.pk], overlap=1)
    assert f"{path}/step/1/" in client.get("/").text
    coder("annotator", "yynnnn")
    assert f"{path}/step/2/" in client.get("/").text
    assert client.get(f"{path}/annotate/").url == f"{path}/step/2/"
    client.post(f"{path}/finishing/")
    assert collection.name not in client.get("/").text


def test_pace_leaves_out_long_pauses(owner, collection, annotator, visit):
    for index, seconds in enumerate([2, 4, 900]):
        decision = {"kind": "judge", "passage": f"a#{index}", "answer": "yes", "seconds": seconds}
        visit(annotator).post_json(f"/api/collections/{collection.pk}/decisions/", decision)
    _, person = visit(owner).get(f"/api/projects/{owner.project_id}/progress/").json()["results"]
    assert person["pace"] == [3, None, None]
    assert [(x["done"], x["total"]) for x in person["tasks"][0]["steps"]] == [
        (3, 6),
        (0, 3),
        (0, 0),
    ]


def test_guidelines_follow_the_subject_until_an_owner_writes_some(owner, collection, visit):
    client, step = visit(owner), f"/collections/{collection.pk}/step/1/"
    path = f"/projects/{owner.project_id}/settings/"
    assert "Gunmen fired on a bus" in client.get(step).text
    offered = client.get(path).context["form"].initial["guidelines"].replace("\n", "\r\n")
    client.post(path, {"name": "Mills", "subject": "flooding", "guidelines": offered})
    assert "a specific case of flooding" in client.get(step).text
    client.post(path, {"name": "Mills", "subject": "flooding", "guidelines": "# <b>Rivers\n- Only"})
    assert "<h3>&lt;b&gt;Rivers</h3>" in client.get(step).text


def test_an_owner_can_turn_ranking_off(owner, collection, coder, visit):
    client, path = visit(coder("ana", "yyy", "xyz")), f"/collections/{collection.pk}"
    project = f"/api/projects/{owner.project_id}/"
    visit(owner).patch(project, {"ranks_candidates": False}, "application/json")
    assert client.get(f"/api{path}/ranking/pairs/").status_code == 403
    assert client.get(f"/api{path}/ranking/incidents/").status_code == 403
    assert "data-ranking-url" not in client.get(f"{path}/step/2/").text


def test_an_annotator_corrects_only_an_assigned_run_and_keeps_their_blind_work(
    owner, collection, coder, run, visit
):
    member = coder("ana", "nn")
    client, path = visit(member), f"/api/collections/{collection.pk}"
    assert client.post_json(f"{path}/assistance/", {"run": run.pk}).status_code == 404
    assign(member=owner, collections=[collection.pk], members=[member.pk], overlap=1, assisted=True)
    assert client.post_json(f"{path}/assistance/", {"run": run.pk}).status_code == 204
    assert client.post_json(f"{path}/assistance/", {"run": run.pk}).status_code == 400

    original = load_network(run)
    decide(member=member, collection=collection, kind="judge", passage="a#1", answer="yes")
    blind, copy = map(load_network, collection.networks.filter(author=member.user))
    assert (blind.judged, blind.relevant) == (("a#0", "a#1"), ())
    assert set(copy.relevant) == {*original.relevant, "a#1"}
    assert copy.label_confidence.keys() == original.label_confidence.keys() - {"a#1"}
    assert copy.parameters == {"assisted_by": run.name}
    assert load_network(run) == original


def test_the_list_of_collections_marks_ones_own_part_and_the_gold_that_one_may_see(
    owner, annotator, collection, visit
):
    def marks(member):
        page = visit(member).get(owner.project.get_absolute_url()).text
        return re.findall(r'<span class="tag[^"]*">(gold|[a-z ]+ you)</span>', page)

    assign(member=owner, collections=[collection.pk], members=[annotator.pk], overlap=1)
    assert (marks(owner), marks(annotator)) == (["gold"], ["assigned to you"])
    set_finished(member=annotator, collection=collection, finished=True)
    assert (marks(owner), marks(annotator)) == (["gold"], ["finished by you"])
