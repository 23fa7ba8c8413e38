import json

import pytest

from annotation.decisions import decide
from annotation.networks import store_at_once
from incidentweave.formats.collection_json import decode_collection
from incidentweave.formats.network_json import encode_network
from incidentweave.incidents.systems import thread
from incidentweave.network import Incident, Network
from tests.examples import MILL_TOWN, collection_bytes, collection_data
from threading_app.models import RunScores
from threading_app.results import project_results
from threading_app.runs import start_run
from workspace.access import jobs_of
from workspace.models import Job


@pytest.mark.parametrize("given", [False, True])
def test_a_run_on_the_site_is_the_librarys_network(owner, collection, visit, finish, given):
    client = visit(owner)
    started = client.post_json(f"/api/collections/{collection.pk}/runs/", {"given_relevant": given})
    job = finish(Job.objects.get(pk=started.json()["id"]))

    expected = thread(decode_collection(collection_bytes()), given_relevant=given)
    download = client.get(f"/api/networks/{job.result['network']}/file/")
    assert download.json() == json.loads(encode_network(expected))


def test_a_run_that_cannot_work_is_refused_before_it_is_queued(owner, import_files, visit):
    collection_id = import_files(collection_bytes(gold=None)).result["collections"][0]["id"]
    for body, message in [({"given_relevant": True}, "no gold"), ({"parameters": {"x": 1}}, "`x`")]:
        response = visit(owner).post_json(f"/api/collections/{collection_id}/runs/", body)
        assert (response.status_code, message in response.text) == (400, True)
    assert not Job.objects.filter(kind="run")


def test_only_runs_can_be_deleted(owner, collection, visit, finish):
    job = finish(start_run(member=owner, collection=collection))
    codes = [
        visit(owner).delete(f"/api/networks/{n.pk}/").status_code for n in collection.networks.all()
    ]
    assert codes == [403, 204]
    assert "since been deleted" in visit(owner).get(job.get_absolute_url()).text
    assert collection.networks.get().kind == "gold"


def test_what_a_person_has_not_finished_is_left_out_on_either_side(owner, collection, visit):
    for passage in ("a#0", "a#2", "b#0"):
        decide(member=owner, collection=collection, kind="judge", passage=passage, answer="yes")
    for passage in ("a#0", "a#2"):
        decide(member=owner, collection=collection, kind="group", passage=passage, incident="x")
    gold, own = collection.networks.all()

    for network, reference in [(own, gold), (gold, own)]:
        path = f"/api/networks/{network.pk}/scores/?reference={reference.pk}"
        report = visit(owner).get(path).json()
        assert (report["passages_counted"], report["scores"]["mean_cluster"]) == (2, 1)


def test_networks_of_different_collections_are_not_compared(owner, collection, import_files, visit):
    import_files(collection_bytes(name="other"))
    first, second = (each.networks.get().pk for each in owner.project.collections.all())
    response = visit(owner).get(f"/api/networks/{first}/scores/?reference={second}")
    assert "different collections" in response.json()["detail"]


def test_a_network_from_another_program_is_listed_and_scored(owner, collection, visit):
    client, made = visit(owner), collection_data()["gold"] | {"format": "incident-network/1"}
    client.post_json(f"/api/collections/{collection.pk}/additions/?name=Elsewhere", made)
    assert "Added from a file" in client.get(collection.get_absolute_url()).text
    [table] = client.get(f"/projects/{owner.project_id}/results/").context["tables"]
    assert table["results"].columns == [("Elsewhere", "added from a file")]
    assert table["results"].averages("mean_all")[0] == 1


def test_stored_scores_follow_the_gold(owner, collection, finish):
    def mean_cluster():
        [table] = project_results(owner, "incident")
        return table.averages("mean_cluster")[0]

    finish(start_run(member=owner, collection=collection, system="story", given_relevant=True))
    assert (RunScores.objects.count(), mean_cluster()) == (2, 1)
    relevant = MILL_TOWN.gold.relevant
    one_incident = Network(relevant=relevant, incidents=(Incident("all", relevant),))
    store_at_once(collection=collection, source=one_incident, kind="gold", name="Later", version=1)
    assert (mean_cluster(), mean_cluster(), RunScores.objects.count()) == (0.5, 0.5, 3)


@pytest.mark.parametrize("page", ["overview", "results"])
def test_a_run_that_ends_while_its_page_is_made_is_not_missed(
    owner, collection, visit, finish, monkeypatch, page
):
    job = start_run(member=owner, collection=collection)

    def ending_the_run_first(member):
        finish(job)
        return jobs_of(member)

    monkeypatch.setattr(f"threading_app.views.{page}.jobs_of", ending_the_run_first)
    paths = {
        "overview": collection.get_absolute_url(),
        "results": f"/projects/{owner.project_id}/results/",
    }
    text = visit(owner).get(paths[page]).text
    assert ('/">Run 1: weave</a>' if page == "overview" else "From all passages") in text
