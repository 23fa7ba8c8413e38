import csv
import json
from pathlib import Path

import pytest

from incidentweave.commands import run_command
from incidentweave.formats.storyline_json import read_storyline
from incidentweave.storylines.systems import SYSTEMS
from tests.examples import collection_bytes
from tests.storyline_examples import FLOOD_DATA
from tools.checks import ROOT


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    undated = {"id": "undated", "passages": ["Rain fell."]}
    changes = {"name": "=flood & {co}\\input", "documents": [*FLOOD_DATA["documents"], undated]}
    Path("in.json").write_bytes(collection_bytes(**FLOOD_DATA | changes))
    Path("bare.json").write_bytes(collection_bytes())
    return lambda line: (run_command(line.split()[0], line.split()[1:]), *capsys.readouterr())


def rows_of(path):
    return {row["row"]: row for row in csv.DictReader(Path(path).read_text().splitlines())}


def test_write_a_storyline_and_score_it(run):
    status, out, err = run("storyline in.json --dates 4 --per-date 1 --out out.json")
    assert (status, err) == (0, "Left out 1 article with no date.\n")
    assert out.startswith("out.json: 4 dates")
    data = json.loads(Path("out.json").read_text())
    assert (data["format"], data["system"], data["parameters"]["dates"]) == (
        "storyline/1",
        "weave",
        4,
    )
    assert read_storyline("out.json").sentences() == [each["text"][0] for each in data["entries"]]
    scores = json.loads(run("score-storyline in.json out.json --json")[1])
    assert scores["date_f1"] == 1 and 0.5 < scores["ar1"] == scores["rouge_1"] < 1
    Path("stop.txt").write_text("\ufeffTessaly\r\nflood\r\n")
    assert (
        json.loads(run("score-storyline in.json out.json --json --stop-words stop.txt")[1])
        != scores
    )


def test_compare_systems_as_text_csv_and_latex(run):
    status, out, _ = run("compare-storylines in.json --system weave --system mea-opt --out tables")
    assert status == 0 and "Table 3: Subject 1, flood co input" in out
    rows = rows_of("tables/table-3-1.csv")
    assert list(rows) == ["weave", "mea-opt"] and float(rows["weave"]["Date F1"]) == 1
    sweep = rows_of("tables/figure-4.csv")
    assert len(sweep) == 9 and sweep["0.5"]["ROUGE-1"] == rows["mea-opt"]["ROUGE-1"]
    assert "\\input" not in Path("tables/tables.tex").read_text()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("storyline in.json --out o.json --system oracle", "choose from weave"),
        ("storyline in.json --out o.json --words 0", "words must be 1 or more"),
        ("storyline in.json --out o.json --from 2021-06-01 --to 2021-05-01", "before it starts"),
        ("storyline in.json --out o.json --system mea-opt --set chi=2", "bad parameter"),
        ("storyline in.json --out in.json", "one of the input files"),
        ("score-storyline in.json in.json", "storyline/1"),
        ("compare-storylines bare.json", "no reference timeline"),
        ("compare-storylines in.json --margin -1", "margin"),
    ],
)
def test_bad_input_ends_in_one_line(run, line, message):
    status, out, err = run(line)
    assert (status, out, err.count("\n")) == (1, "", 1) and message in err
    assert not Path("o.json").exists()


def test_the_docs_list_each_parameter():
    manual = (ROOT / "docs" / "storylines.md").read_text()
    for system in SYSTEMS.values():
        for name, schema in system.parameter_schema().items():
            assert f"| `{name}` | {schema['default']} |" in manual
