import json
import os
import subprocess
from pathlib import Path

import pytest

from incidentweave.commands import run_command
from incidentweave.formats.collection_json import read_collection, write_collection
from incidentweave.measures.network_scores import Scores
from tests.examples import BAD_FILES, collection_bytes, harvest_news
from tools.live_site import MANAGE


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a command in a folder that holds in.json. Returns its status and what it printed."""
    monkeypatch.chdir(tmp_path)
    Path("in.json").write_bytes(collection_bytes())

    def command(line):
        name, *arguments = line.split()
        return run_command(name, arguments), *capsys.readouterr()

    return command


def test_thread_then_score(run):
    assert run("thread in.json --system baseline --given-relevant --seed 3 --out out")[0] == 0
    _, output, _ = run("score in.json out/mill-town.json --json")
    perfect = dict.fromkeys(Scores.__struct_fields__, 1) | {"link_direction_error": 0}
    assert json.loads(output) == perfect
    _, output, _ = run("score in.json out/mill-town.json --json --level topic")
    assert json.loads(output)["link_recall"] is None
    assert "one cluster" in run("score in.json out/mill-town.json")[1]


def test_set_changes_a_parameter(run):
    line = "thread in.json --system baseline --set cluster_threshold=0.99 --out out"
    assert "6 incidents" in run(line)[1]


def test_experiment_and_train_write_their_files(run):
    for seed in range(2):
        write_collection(harvest_news(seed), f"{seed}.json")
    assert "Table 5" in run("experiment 0.json 1.json --objective mean_all --out tables")[1]
    assert {"table-5.csv", "tables.tex"} < {path.name for path in Path("tables").iterdir()}
    assert "Trained" in run("train 0.json --out model.npz.gz")[1]
    _, output, note = run("thread 1.json --out out")
    assert "0 incidents" in output and "for another subject or language" in note
    assert "0 incidents" not in run("thread 1.json --model model.npz.gz --out out")[1]


def test_file_commands_make_no_data_folder(run):
    environment = os.environ | {"INCIDENTWEAVE_DATA": "data"}
    subprocess.run([*MANAGE, "thread", "in.json", "--out", "out"], env=environment, check=True)
    assert sorted(path.name for path in Path().iterdir()) == ["in.json", "out"]


def test_a_name_that_the_output_cannot_encode_is_no_crash(run):
    Path("in.json").write_bytes(collection_bytes(name="порт"))
    command = [*MANAGE, "thread", "in.json", "--out", "out"]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert printed.startswith(rb"out/\u043f")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("thread in.json bad.json --out out", "bad.json: gold: passage 'a#0' is in two incidents"),
        ("thread in.json plain.json --given-relevant --out out", "plain.json: step 1 cannot"),
        ("thread missing.json --out out", "missing.json: No such file"),
        ("thread news.csv --out out", "news.csv: it is not a collection file; `convert`"),
        ("thread in.json --system nope --out out", "no system called 'nope'"),
        ("thread in.json in.json --out out", "would both be written"),
        ("thread plain.json --out .", "one of the input files"),
        ("thread in.json --out plain.json", "must be a folder"),
        ("thread in.json --model in.json --out out", "in.json: it is not a weave-model/1 file"),
        ("experiment in.json --out out", "needs 2 to 100 collections"),
        ("train plain.json --out out", "plain: the collection has no gold"),
        ("convert in.json twin.json --out out", "duplicate document id 'a'"),
        ("score plain.json in.json", "plain.json: the collection has no gold"),
        ("score in.json in.json", 'expected an object with "format": "incident-network/1"'),
        ("score in.json stray.json", "stray.json: unknown passage reference 'z#0'"),
    ],
)
def test_bad_input_ends_with_one_line_and_writes_nothing(run, line, message):
    Path("bad.json").write_bytes(BAD_FILES["'a#0' is in two incidents"])
    Path("plain.json").write_bytes(collection_bytes(name="plain", gold=None))
    Path("twin.json").write_bytes(collection_bytes(name="twin"))
    Path("news.csv").write_text("title,text\nFire,A café burned.", "cp1252")
    Path("stray.json").write_text('{"format": "incident-network/1", "relevant": ["z#0"]}')
    before = {path: path.read_bytes() for path in Path().iterdir()}

    status, output, error = run(line)

    assert (status, output, error.count("\n")) == (1, "", 1)
    assert message in error
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_collection_name_cannot_lead_out_of_the_folder(run):
    Path("in.json").write_bytes(collection_bytes(name="../escape"))
    run("thread in.json --out out")
    assert [path.name for path in Path("out").iterdir()] == [".._escape.json"]


def test_a_private_file_stays_private_when_it_is_written_again(run):
    Path("out.json").touch(0o600)
    assert run("convert in.json --out out.json")[0] == 0
    assert Path("out.json").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("line", "unused"),
    [
        ("thread in.json --out out", ["scipy.stats", "sklearn"]),
        ("storyline in.json --system lexrank --out out.json", ["numba"]),
        ("storyline --help", ["numpy"]),
    ],
)
def test_a_command_loads_no_slow_library_that_it_does_not_use(run, line, unused):
    command = [MANAGE[0], "-X", "importtime", MANAGE[1], *line.split()]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {row.rpartition("|")[2].strip().partition("._")[0] for row in report.splitlines()}
    assert "msgspec" in loaded and loaded.isdisjoint(unused)


def test_convert_keeps_one_file_whole(run):
    run("convert in.json --out out.json.gz")
    assert read_collection("out.json.gz") == read_collection("in.json")


def test_convert_merges_without_inventing_judgements(run):
    def one_article(name, **gold):
        documents = [{"id": name, "passages": ["A raid."]}]
        Path(f"{name}.json").write_bytes(
            collection_bytes(name=name, documents=documents, gold=gold)
        )

    one_article("c", incidents=[{"id": "fire", "passages": ["c#0"]}], links=[])
    one_article("d")
    run("convert in.json c.json d.json --out all.json")

    merged = read_collection("all.json")
    assert merged.name == "all"
    assert set(merged.references()) - set(merged.gold.judged) == {"d#0"}
    assert len(merged.gold.incidents) == 3
    assert merged.gold.judged_pairs == (("mill-town/fire", "mill-town/shots"),)


def test_convert_keeps_one_copy_of_an_article_that_two_files_share(run):
    Path("plain.json").write_bytes(collection_bytes(name="plain", gold=None))
    run("convert plain.json in.json --out all.json")
    assert read_collection("all.json").documents == read_collection("in.json").documents
