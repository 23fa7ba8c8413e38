import csv
import io
import json
from datetime import date

import networkx
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from incidentweave.formats import network_sheets
from incidentweave.formats.collection_json import decode_collection
from incidentweave.formats.cytoscape_json import encode_cytoscape
from incidentweave.formats.graphml import encode_graphml
from incidentweave.formats.json_file import decode
from incidentweave.formats.sheets import Sheet, encode_csv, encode_xlsx
from incidentweave.formats.storyline_markdown import encode_markdown
from incidentweave.formats.timelinejs import encode_timelinejs
from incidentweave.storyline import Entry, Storyline
from tests.examples import collection_bytes, networks
from threading_app.runs import start_run
from threading_app.storylines.runs import start_storyline
from workspace.collections import load_collection
from workspace.models import Collection

CLEAN = decode_collection(collection_bytes())
PASSAGES = network_sheets.passages_of(CLEAN)
READERS = {
    encode_graphml: lambda content: networkx.read_graphml(io.BytesIO(content)),
    encode_cytoscape: lambda content: networkx.cytoscape_graph(json.loads(content)),
}
FORMULAS = ["=1+1", "+cmd", "-2", "@SUM(A1)", "{=A1}"]


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


@pytest.mark.parametrize("encode", READERS)
@settings(max_examples=30)
@given(networks())
def test_networkx_reads_the_same_graph(encode, network):
    graph = READERS[encode](encode(network, PASSAGES))
    assert dict(graph.nodes(data="passages")) == {i.id: len(i.passages) for i in network.incidents}
    assert set(graph.edges(data="type")) == {
        (k.source, k.target, k.type) for k in network.links or ()
    }


def test_text_is_never_a_formula():
    sheet = Sheet(["text", "number"], [[text, -1.5] for text in FORMULAS])
    cells = list(openpyxl.load_workbook(io.BytesIO(encode_xlsx({"a": sheet}))).active.rows)[1:]
    assert [(a.value, a.data_type, b.value) for a, b in cells] == [(f, "s", -1.5) for f in FORMULAS]
    assert rows_of(encode_csv(sheet))[:4] == [
        {"text": f"'{f}", "number": "-1.5"} for f in FORMULAS[:4]
    ]


@given(st.text("a1.)*_[]<>&#`!-+=~\\|( ", min_size=1).filter(str.strip))
def test_markdown_shows_text_as_it_is(text):
    storyline = Storyline((Entry(date(2021, 4, 30), (text,), passages=("a#0",)),))
    tokens = MarkdownIt().parse(encode_markdown(storyline, "Mills", CLEAN).decode())
    shown = [[(c.type, c.content) for c in each.children] for each in tokens if each.children]
    assert shown[:3] == [
        [("text", each)] for each in ("Mills", "30 Apr 2021", " ".join(text.split()))
    ]
    assert CLEAN.documents[0].title in shown[3][0][1]


def test_timelinejs_has_dated_slides_of_escaped_text():
    entry = Entry(date(2021, 4, 30), ("A <b> fire.",), end=date(2021, 5, 2))
    [event] = json.loads(encode_timelinejs(Storyline((entry,)), "Mills"))["events"]
    assert event == {
        "start_date": {"year": 2021, "month": 4, "day": 30},
        "end_date": {"year": 2021, "month": 5, "day": 2},
        "text": {"headline": "A &lt;b&gt; fire.", "text": "<p>A &lt;b&gt; fire.</p>"},
    }


def test_tables_hold_only_what_a_role_may_see(owner, annotator, collection, visit):
    def download(member, kind):
        return (
            visit(member).get(f"/api/collections/{collection.pk}/export/", {"as": kind}).getvalue()
        )

    decision = {"key": "1", "kind": "judge", "passage": "a#0", "answer": "unsure"}
    saved = visit(annotator).post_json(f"/api/collections/{collection.pk}/decisions/", decision)
    assert saved.status_code < 300, saved.text
    assert [row["label"] for row in rows_of(download(annotator, "labels.csv"))] == ["unsure"]
    assert {row["network"] for row in rows_of(download(owner, "labels.csv"))} == {"Gold"}
    book = openpyxl.load_workbook(io.BytesIO(download(owner, "xlsx")))
    assert {each.title: each.max_row - 1 for each in book} == {
        "incidents": 2,
        "links": 1,
        "labels": 6,
    }


def test_the_table_of_articles_can_be_imported_again(owner, collection, visit, send):
    table = visit(owner).get(f"/api/collections/{collection.pk}/export/?as=articles.csv")
    [imported] = send("imports", "again.csv", table.getvalue()).result["collections"]
    again = load_collection(Collection.objects.get(pk=imported["id"])).documents
    assert [(d.id, d.title, d.published_at, d.passages) for d in again] == [
        (d.id, d.title, d.published_at, d.passages) for d in CLEAN.documents
    ]


def test_networks_and_storylines_come_back_as_they_left(owner, collection, visit, finish):
    client = visit(owner)
    jobs = {
        "network": start_run(member=owner, collection=collection),
        "storyline": start_storyline(member=owner, collection=collection),
    }
    for kind, job in jobs.items():
        first = client.get(f"/api/{kind}s/{finish(job).result[kind]}/file/")
        added = client.post_json(
            f"/api/collections/{collection.pk}/additions/", first.content
        ).json()
        again = client.get(f"/api/{kind}s/{added[kind]}/file/")
        assert decode(again.content, first.json()["format"]) == decode(
            first.content, first.json()["format"]
        )
        assert client.get(f"/{kind}s/{added[kind]}/").status_code == 200
    markdown = client.get(f"/api/storylines/{added['storyline']}/export/?as=markdown").getvalue()
    assert markdown.startswith(b"# mill-town: ")
