import json

import pytest

from incidentweave.commands import run_command

CLEAN = (
    "item,annotator,label\n1,ana,yes\n1,ben,yes\n2,ana,1\n2,ben,1\n3,ana,no\n3,ben,yes\n4,ana,no\n"
)


@pytest.fixture
def agreement(tmp_path, capsys):
    def run(content, *options):
        path = tmp_path / "labels.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        status = run_command("agreement", [str(path), *options])
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def test_the_figures_of_a_small_table(agreement):
    report = json.loads(agreement(CLEAN, "--json"))
    assert (report["items_used"], report["items_left_out"]) == (3, 1)
    assert report["fleiss_kappa"] == pytest.approx(5 / 11)
    assert report["krippendorff_alpha"] == pytest.approx(6 / 11)
    assert report["cohen_kappa"][0]["kappa"] == pytest.approx(0.5)
    assert "0.4545" in agreement(CLEAN)


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        "Round 2,,\n,,\n" + CLEAN.title().replace("Ana", "ana").replace("Ben", "ben") + ",,\n\n",
        CLEAN.replace(",", " ,\N{NO-BREAK SPACE}").replace("\n", ",,\n"),
        CLEAN.replace("ben,1", 'Ben, "1.0"'),
        "".join(f"x,{','.join(line.split(',')[::-1])}\n" for line in CLEAN.split()),
        CLEAN + CLEAN,
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n1,", "\ncafé,").encode("cp1252"),
        CLEAN.replace("1,ben,yes", "\N{FULLWIDTH DIGIT ONE},ben,yes.\N{ZERO WIDTH SPACE}"),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_result(agreement, saved):
    assert agreement(saved, "--json") == agreement(CLEAN, "--json")


def test_names_in_an_older_encoding_keep_their_accents(agreement):
    saved = CLEAN.replace("ana", "José").replace("ben", "Jürgen").encode("cp1252")
    assert "José and Jürgen" in agreement(saved)


@pytest.mark.parametrize("gap", ["", "Unsure", "NA", "#N/A"])
def test_a_gap_is_counted_and_never_a_label(agreement, gap):
    reports = (json.loads(agreement(each, "--json")) for each in (CLEAN, f"{CLEAN}4,ben,{gap}\n"))
    assert next(reports) | {"missing_labels": 1} == next(reports)


def test_undefined_is_null_and_explained(agreement):
    unanimous = "item,annotator,label\n1,a,y\n1,b,y\n"
    report = json.loads(agreement(unanimous, "--json"))
    assert (report["fleiss_kappa"], report["krippendorff_alpha"]) == (None, None)
    assert report["raw_agreement"] == 1
    assert "cannot be told from chance" in agreement(unanimous)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the file is empty"),
        ("item,ana,ben\n1,y,n\n", "needs a header"),
        ("item,annotator,label\n1,ana,y\n", "needs two annotators"),
        ("item,annotator,label,label\n", "two columns called label"),
        (CLEAN + "1,ana,no\n", "line 9: ana labels item '1' twice"),
        (CLEAN + ",ben,no\n", "line 9 has no item"),
        (CLEAN + "4,ben,no, not really\n", "more cells than the header"),
        (CLEAN + '4,ben,"no\n5,ben,no\n', "check its quotes"),
        (CLEAN + "#REF!,ben,no\n", "spreadsheet error #REF!"),
        (b"PK\3\4\x14\0\0\0workbook", "not a text file"),
    ],
)
def test_a_fault_is_named_in_one_line(agreement, content, message):
    [line] = agreement(content).splitlines()
    assert message in line
