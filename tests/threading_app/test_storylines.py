import json
import re
from datetime import date

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from incidentweave.formats.collection_json import decode_collection
from tests.examples import MARKUP, collection_bytes
from tests.storyline_examples import FLOOD_DATA
from threading_app.models import Storyline
from threading_app.storylines.charts import TimeAxis
from threading_app.storylines.runs import start_storyline
from threading_app.storylines.storage import load_references
from workspace.jobs.services import cancel_job
from workspace.models import Job


@pytest.fixture
def flood(owner, import_files):
    import_files(collection_bytes(**FLOOD_DATA))
    return owner.project.collections.get()


@pytest.fixture
def editing(visit, flood):
    def start(member, **body):
        client = visit(member)
        made = client.post_json(f"/api/collections/{flood.pk}/references/", body).json()
        client.url = f"/api/storylines/{made['id']}/"
        client.edit = lambda key, **line: client.post_json(
            f"{client.url}lines/", {"key": key} | line
        )
        client.finish = lambda: client.patch(client.url, {"is_finished": True}, "application/json")
        return client

    return start


def test_a_run_can_be_read_at_any_length_scored_and_deleted(owner, flood, visit, finish):
    client = visit(owner)
    body = {"dates": 4, "per_date": 1, "start": "2021-05-01"}
    started = client.post_json(f"/api/collections/{flood.pk}/storylines/", body)
    job = finish(Job.objects.get(pk=started.json()["id"]))
    url = f"/api/storylines/{job.result['storyline']}/"

    def sentences(query=""):
        return [
            t
            for e in json.loads(client.get(f"{url}file/{query}").content)["entries"]
            for t in e["text"]
        ]

    assert set(sentences("?sentences=2")) < set(sentences()) < set(sentences("?sentences=99"))
    assert len(sentences()) == client.get(url).json()["sentence_count"] == 4
    assert client.get(f"{url}scores/").json()[-1]["f1"] == 1
    assert [each.name for each in load_references(flood)] == ["desk"]
    assert client.delete(url).status_code == 204
    assert "has since been deleted" in client.get(job.get_absolute_url()).text


def test_a_cancelled_or_refused_run_stores_nothing(owner, flood, visit, finish):
    job = start_storyline(member=owner, collection=flood)
    cancel_job(member=owner, job=job)
    assert finish(job).state == "cancelled"
    late = finish(start_storyline(member=owner, collection=flood, start=date(2030, 1, 1)))
    assert "no article is in that span" in late.error
    for body in {"words": 10**6}, {"dates": 0}, {"system": "oracle"}, {"seed": -1}:
        assert (
            visit(owner).post_json(f"/api/collections/{flood.pk}/storylines/", body).status_code
            == 400
        )
    page = visit(owner).post(
        f"/collections/{flood.pk}/storylines/", {"start": "2021-06-01", "end": "2021-05-01"}
    )
    assert "before it starts" in page.text and flood.storylines.count() == 1


def test_edits_count_once_and_keep_passages_beside_their_sentences(owner, flood, editing):
    client = editing(owner)
    client.edit("1", id="a", date="2021-05-09", text="A dam fell.")
    client.edit("2", id="b", date="2021-05-09", text="Nineteen died.", passage="d30#0")
    client.edit("3", id="c", date="2021-05-03", end="2021-05-04", text="Rain.")
    client.edit("4", id="d", date="2021-05-05", text="Wrong.")
    client.edit("5", id="a", date="2021-05-09", text="The dam fell down.")
    client.edit("6", id="d", remove=True)
    assert client.edit("1", id="a", date="2021-05-09", text="A dam fell.").json()["word_count"] == 7
    for bad in {"passage": "d30#99"}, {"end": "2021-01-01"}, {"date": None}:
        assert (
            client.edit("7", **{"id": "a", "date": "2021-05-09", "text": ""} | bad).status_code
            == 400
        )
    assert json.loads(client.get(f"{client.url}file/").content)["entries"] == [
        {"date": "2021-05-03", "end": "2021-05-04", "text": ["Rain."]},
        {"date": "2021-05-09", "text": ["The dam fell down."]},
        {"date": "2021-05-09", "text": ["Nineteen died."], "passages": ["d30#0"]},
    ]


def test_a_draft_is_private_and_an_annotator_stays_blind(
    owner, annotator, flood, editing, visit, finish
):
    run = finish(start_storyline(member=owner, collection=flood)).result["storyline"]
    writer, lead = editing(annotator, name="Mine"), visit(owner)
    writer.edit("1", id="a", date="2021-05-09", text="A dam fell.")

    def seen_by(client):
        listed = client.get(f"/api/collections/{flood.pk}/storylines/").json()["results"]
        file = decode_collection(client.get(f"/api/collections/{flood.pk}/file/").content)
        return [each["name"] for each in listed], [each.name for each in file.timelines]

    assert seen_by(lead) == (["desk", "Storyline 1: weave"], ["desk"])
    assert lead.get(writer.url).status_code == 404
    writer.finish()
    assert seen_by(lead) == (["desk", "Storyline 1: weave", "Mine"], ["desk", "Mine"])
    assert seen_by(writer) == (["Mine"], [])
    assert writer.get(f"{writer.url}scores/?reference={run}").status_code == 404
    assert writer.get(f"{writer.url}scores/").status_code == 400
    assert "no other storyline" in writer.get(f"{writer.url[4:]}beside/?other={run}").text
    copy = writer.post_json(f"/api/collections/{flood.pk}/references/", {"copy_of": run})
    assert copy.status_code == 404


def test_a_copy_starts_with_the_same_entries(owner, flood, editing):
    desk = flood.storylines.get()
    copy = editing(owner, copy_of=desk.pk)
    assert json.loads(copy.get(f"{copy.url}file/").content)["entries"] == desk.entries


def test_entries_lead_to_passages_and_incidents_and_markup_stays_text(owner, import_files, visit):
    entries = [
        {"date": "2021-04-30", "text": [MARKUP], "passages": ["a#0"]},
        {"date": "1900-01-01", "end": "1899-01-01", "text": ["One.", "Two."], "passages": ["b#2"]},
        {"date": "9999-12-31", "text": ["Last."]},
        {"date": "2021-05-05", "text": []},
    ]
    import_files(
        collection_bytes(timelines=[{"name": MARKUP, "entries": entries}, {"entries": []}])
    )
    client, (full, empty) = visit(owner), Storyline.objects.all()
    page = client.get(full.get_absolute_url()).text
    assert "#p0" in page and "#p2" in page and "Incident: <bdi>Gold fire" in page
    incident = re.search(r'href="([^"]+\?incident=[^"]+)"', page)[1]
    assert client.get(incident).context["reader"].selected.title == "Gold fire"
    for path in "", "beside/", "offline/":
        text = client.get(f"{full.get_absolute_url()}{path}").text
        assert "&lt;img" in text and MARKUP not in text
        assert client.get(f"{empty.get_absolute_url()}{path}").status_code == 200


def test_a_comparison_gives_a_page_csv_and_latex(owner, flood, visit, finish):
    client = visit(owner)
    form = {
        "collections": [flood.pk],
        "systems": ["random", "mea-opt"],
        "sweeps_chi": "on",
        "margin": 0,
    }
    client.post(f"/projects/{owner.project_id}/storyline-comparisons/", form)
    job = finish(Job.objects.get(kind="storyline-comparison"))
    page = client.get(f"/storyline-comparisons/{job.pk}/").text
    assert "Table 3: Subject 1, flood" in page and page.count("<polyline") == 5
    assert client.get(f"/api/jobs/{job.pk}/tables/figure-4.csv").text.count("\n") == 10
    assert "mea-opt & 0." in client.get(f"/api/jobs/{job.pk}/tables/tables.tex").text


def test_a_long_silence_takes_little_of_the_chart():
    axis = TimeAxis([date(1970, 1, 1), date(2021, 5, 1), date(2021, 6, 30)])
    assert axis.middle(date(2021, 5, 1), date(2021, 5, 1)) < 15 and len(axis.cuts) == 1
    assert [tick.label for tick in axis.ticks()][:2] == ["1 Jan 1970", "2 May 2021"]


def test_timelines_stored_by_the_first_release_open_whole(
    transactional_db, owner, collection, visit
):
    entries = [{"date": "2021-05-01", "text": ["Fire at the mill.", "None hurt."]}]
    first_release = [("threading_app", "0001_initial")]
    state = MigrationExecutor(connection).migrate(first_release)
    old = state.apps.get_model("threading_app", "Storyline")
    old.objects.create(collection_id=collection.pk, name="desk", entries=entries)
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())

    stored = Storyline.objects.get()
    assert (stored.kind, stored.date_count, stored.sentence_count, stored.word_count) == (
        "imported",
        1,
        2,
        6,
    )
    assert load_references(collection)[0].sentences() == entries[0]["text"]
    assert "None hurt." in visit(owner).get(stored.get_absolute_url()).text
