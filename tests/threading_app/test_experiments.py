import pytest

from incidentweave.experiments.options import Plan
from incidentweave.experiments.paper import run_experiment
from incidentweave.formats.collection_json import encode_collection
from incidentweave.formats.table_files import table_files
from incidentweave.incidents.systems import thread
from incidentweave.incidents.weave.model import decode_model
from tests.examples import harvest_news
from threading_app.experiments import start_experiment
from threading_app.training import start_training
from workspace.collections import delete_collection
from workspace.models import Job

CORPUS = [harvest_news(seed) for seed in range(2)]


@pytest.fixture
def ids(import_files):
    return [
        each["id"] for each in import_files(*map(encode_collection, CORPUS)).result["collections"]
    ]


def test_the_page_gives_the_librarys_tables(owner, ids, visit, finish):
    client, form = visit(owner), {"collections": ids, "systems": "story", "objectives": "sq_sim"}
    client.post(f"/projects/{owner.project_id}/experiments/", form)
    job = finish(Job.objects.get(kind="experiment"))

    assert "Table 6: Systems, tuned for SQ_Sim" in client.get(f"/experiments/{job.pk}/").text
    expected = run_experiment(CORPUS, Plan(systems=("story",), objectives=("sq_sim",)))
    for name, content in table_files(expected).items():
        assert client.get(f"/api/jobs/{job.pk}/tables/{name}").text == content
    assert client.get(f"/api/jobs/{job.pk}/tables/table-5.csv").status_code == 404


def test_one_button_trains_a_model_that_runs_then_use(owner, ids, visit, finish):
    client, path = visit(owner), f"/projects/{owner.project_id}/training/"
    client.post(path, {"collections": ids})
    model_id = finish(Job.objects.get(kind="training")).result["model"]
    assert "Step 1, F1" in client.get(path).text
    assert f'<option value="{model_id}" selected>' in client.get(f"/collections/{ids[0]}/").text

    client.post(f"/collections/{ids[0]}/", {"system": "weave", "model": model_id})
    network_id = finish(Job.objects.get(kind="run")).result["network"]

    network = client.get(f"/api/networks/{network_id}/file/").json()
    model = decode_model(client.get(f"/api/models/{model_id}/file/").content)
    assert tuple(network["relevant"]) == thread(CORPUS[0], model=model).relevant != ()
    assert network["parameters"]["model"] == "Model 1"
    assert client.get(f"/api/networks/{network_id}/scores/").json()["seen_in_training"]


def test_another_projects_gold_and_models_cannot_be_used(owner, outsider, ids, visit):
    model = outsider.project.trained_models.create(name="x", trained_on=[], report={}, content=b"")
    run = visit(owner).post_json(f"/api/collections/{ids[0]}/runs/", {"model": model.pk})
    assert "no trained model" in run.json()["detail"]
    for route in ("experiments", "models"):
        path = f"/api/projects/{outsider.project_id}/{route}/"
        assert "no collection" in visit(outsider).post_json(path, {"collections": ids}).text


def test_a_job_whose_collection_is_deleted_says_so(owner, ids, finish):
    job = start_training(member=owner)
    owner.project.collections.first().delete()
    assert finish(job).error == "one of the collections has been deleted"


def test_a_collection_that_is_being_deleted_is_not_read(owner, import_files, finish, monkeypatch):
    import_files(*(encode_collection(harvest_news(seed)) for seed in range(2)))
    job = start_experiment(member=owner)
    monkeypatch.setattr("workspace.removal._WAIT_SECONDS", -1)
    delete_collection(member=owner, collection=owner.project.collections.first())
    assert finish(job).error == "one of the collections has been deleted"
