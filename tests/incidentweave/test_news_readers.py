import gzip
import json
import re
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from incidentweave.collection import Collection, Document
from incidentweave.commands import run_command
from incidentweave.errors import InputError
from incidentweave.formats.collection_json import read_collection
from incidentweave.formats.network_sheets import article_sheet
from incidentweave.formats.news import packages
from incidentweave.formats.news.dates import to_iso
from incidentweave.formats.news.found import Choices, File
from incidentweave.formats.news.gathering import gather
from incidentweave.formats.news.text import decode, split_paragraphs
from incidentweave.formats.sheets import encode_csv
from incidentweave.text.near_copies import find_near_copies
from tests import news_files as made
from tests.examples import collection_bytes
from tests.news_files import STORIES, WRITERS, Story, written

TEXT_FILES = [name for name in WRITERS if not name.endswith((".zip", ".docx", ".xlsx"))]
WORDS = st.sampled_from(["quay", "dockers", "café", "fire,", "R&D", "3,5", "it's", '"no"', "a;b"])
SENTENCES = st.lists(WORDS, min_size=3, max_size=40).map(lambda words: f"The {' '.join(words)}.")
DAYS = st.dates(date(1990, 1, 1), date(2024, 12, 31))
ANY_STORY = st.builds(
    Story, st.just(STORIES[0].title), DAYS, st.lists(SENTENCES, min_size=2, max_size=4).map(tuple)
)


def read(name, content, **choices):
    content = content.encode() if isinstance(content, str) else content
    return gather([File(name, content)], Choices(**choices))


def stories_in(gathered):
    gathered.require_no_problem()
    return [Story(each.title, each.published_on, each.passages) for each in gathered.news.documents]


@pytest.mark.parametrize("name", WRITERS)
def test_each_format_is_found_and_read(name):
    gathered = read(name, written(name))
    assert stories_in(gathered) == STORIES
    assert gathered.reports[0].format.startswith(WRITERS[name][0])
    assert gathered.warnings == []


@pytest.mark.parametrize("name", TEXT_FILES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_windows_files_under_any_name(name, encoding):
    content = re.sub("\r?\n", "\r\n", written(name).decode()).encode(encoding)
    assert stories_in(read("DOWNLOAD.TXT", gzip.compress(content))) == STORIES


# A web page's reader drops short and repeated paragraphs, which it takes for furniture.
@pytest.mark.parametrize("name", sorted(set(WRITERS) - {"pages.zip"}))
@settings(max_examples=10)
@given(st.lists(ANY_STORY, min_size=1, max_size=3, unique=True))
def test_any_stories_come_back(name, stories):
    assert stories_in(read(name, written(name, stories))) == stories


@pytest.mark.parametrize("name", WRITERS)
@settings(max_examples=15)
@given(st.floats(0, 1), st.integers(0, 300), st.binary(max_size=4))
def test_a_damaged_file_is_refused_plainly_or_gives_a_valid_collection(name, at, length, patch):
    content = written(name)
    start = int(at * len(content))
    with suppress(InputError):
        gathered = read(name, content[:start] + patch + content[start + length :])
        assert gathered.problems or gathered.news.check() is None


@given(st.lists(SENTENCES, min_size=3, max_size=6), st.sampled_from(["\n", "\n\n", "\r\n \r\n"]))
def test_unwrapped_paragraphs_stay_apart(paragraphs, gap):
    assert split_paragraphs(gap.join(paragraphs)) == paragraphs


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("title,text\nCafé,The café’s owner left.\n", "cp1252"),  # noqa: RUF001
        ("text\nLa policía cargó contra los estibadores en el año de la huelga.", "cp1252"),
        ("text\nDie Polizei räumte die Straße vor der Brücke.", "cp1252"),
        ("text\nПолиция разогнала докеров у моста, девять человек ранены.", "cp1251"),  # noqa: RUF001
        ("text\n🔥🔥🔥 §§ ¤¤ ±±± é ™™ |||| ÅÅÅ", "utf-8"),
        ("text\nPolicja użyła gazu łzawiącego wobec strajkujących w Gdańsku.", "cp1250"),
        ("text\nPolis, limanda grev yapan işçilere biber gazı sıktı.", "cp1254"),  # noqa: RUF001
        ("text\nDie Polizei räumte die Straße vor der Brücke.", "mac-roman"),
        ("text\nA £5 fine.", "cp1252"),
        ("<td class='index'>A café 暗垂滁骋</td>", "utf-8"),
    ],
)
def test_encodings(text, encoding):
    assert decode(text.encode(encoding))[0] == text


@given(DAYS, st.sampled_from(["%Y/%m/%d", "%Y%m%d", "%d-%b-%y", "%A, %B %d, %Y", "%d.%m.%y"]))
def test_any_day_in_common_spellings(day, spelling):
    assert to_iso(day.strftime(spelling), "day-first") == day.isoformat()


@pytest.mark.parametrize(
    ("spelled", "iso"),
    [
        ("1er août 2011", "2011-08-01"),
        ("3. März 2020", "2020-03-03"),
        ("5 de mayo de 2019", "2019-05-05"),
        ("28 февраля 2005", "2005-02-28"),
        ("2021年4月30日", "2021-04-30"),
        ("Sept. 3rd, 2020 at 1:05 p.m. EST", "2020-09-03T13:05:00-05:00"),
        ("2021-04-30T23:30:00.5+02:00", "2021-04-30T23:30:00+02:00"),
        ("44316", "2021-04-30"),
        ("1619775000000", "2021-04-30T09:30:00+00:00"),
        ("N/A", None),
    ],
)
def test_other_spellings(spelled, iso):
    assert to_iso(spelled) == iso


def test_a_byline_is_not_text():
    text = "Fire at dock\nBy Ann Lee\nMarch 3, 2020\n\nBy Friday it was out."
    assert stories_in(read("a.txt", text)) == [
        ("Fire at dock", date(2020, 3, 3), ("By Friday it was out.",))
    ]


def table(*dates):
    return made.delimited([["date", "text"], *([day, f"Report of {day}."] for day in dates)])


def test_day_and_month_are_never_guessed():
    assert (
        "row 2: the day and month of '01/02/2021'" in read("a.csv", table("01/02/2021")).problems[0]
    )
    chosen = read("a.csv", table("01/02/2021"), date_order="month-first")
    assert stories_in(chosen)[0].day == date(2021, 1, 2)
    assert stories_in(read("a.csv", table("01/02/2021", "13/02/2021")))[0].day == date(2021, 2, 1)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", table("13/02/2021", "02/13/2021"), "the month in '02/13/2021' in row 3"),
        ("a.csv", table("2021-02-30"), "row 2: '2021-02-30' is not a whole date"),
        ("a.csv", table("May 2021"), "row 2: 'May 2021' is not a whole date"),
        ("a.csv", 'title,text\nA,"Open\nB,Shut', "row 2 has a quotation mark"),
        ("a.csv", "title,text\nA,Fire, then rain", "row 2 has 3 cells"),
        ("a.csv", "x,y\n1,2", "no column seems to hold the text"),
        ("a.jsonl", '{"text": "A"}\n{"text": }', "broken JSON at line 2"),
        ("a.xml", '<!DOCTYPE r [<!ENTITY e "x">]><rss>&e;</rss>', "XML entities"),
        ("a.xml", written("rss.xml")[:-200], "cut short"),
        ("a.sgm", written("gigaword")[:-20], "article 2 has no </DOC>"),
        ("a.csv", table("0001-01-01 00:30+02:00"), "row 2: '0001-01-01 00:30+02:00' is not"),
        ("a.zip", made.zipped({}), "a.zip: it holds no news"),
        ("a.pdf", b"%PDF-1.7", "PDF is not read"),
    ],
)
def test_a_fault_is_named(name, content, cause):
    assert cause in read(name, content).problems[0]


def test_a_sheet_as_people_keep_it():
    header, *body = made.rows(STORIES)
    body = [[title, datetime.fromisoformat(day), *rest] for title, day, *rest in body]
    grid = [["Harbour news"], [], [name.upper() for name in header], body[0], [], body[1]]
    gathered = read("a.xlsx", made.workbook(notes=[["Made in May"]], news=grid))
    assert stories_in(gathered) == STORIES
    assert "sheet 'notes'" in gathered.warnings[0]


def test_columns_are_guessed_from_content_and_can_be_chosen():
    content = made.delimited([["a", "b", "c", "d"], *made.rows(STORIES)[1:]], ";")
    assert read("a.csv", content).reports[0].columns == {"date": "b", "text": "d"}
    assert stories_in(read("a.csv", content, columns={"title": "A"})) == STORIES
    assert "no column 'e'" in read("a.csv", content, columns={"title": "e"}).problems[0]


def test_rows_that_share_an_id_are_one_article():
    rows = [[n, s.title, s.day, text] for n, s in enumerate(STORIES) for text in s.paragraphs]
    content = made.delimited([["id", "title", "date", "text"], *rows])
    assert stories_in(read("a.csv", content)) == STORIES


def test_a_shortfall_and_files_left_out_are_reported():
    files = {"a.xml": made.factiva_xml(STORIES, 3), "b.pdf": b"%PDF", "__MACOSX/._a.xml": b"\0"}
    gathered = read("news.zip", made.zipped(files))
    assert stories_in(gathered) == STORIES
    assert [each[:41] for each in gathered.warnings] == [
        "news.zip/a.xml: it declares 3 articles, b",
        "news.zip/b.pdf: left out: PDF is not read",
    ]


def test_a_nexis_zip_is_read_without_its_list_of_results():
    files = {f"{n}.docx": made.nexis_uni([story], cover=False) for n, story in enumerate(STORIES)}
    files["doclist.docx"] = made.word(["Job Number: 1", "Client/Matter: -", "Search Terms: quay"])
    assert stories_in(read("a.zip", made.zipped(files | {"README.md": "Got in May."}))) == STORIES


def test_a_zip_from_windows_is_read_without_its_litter():
    files = {"a\\news.csv": written("news.csv"), "a\\desktop.ini": "[.Shell]", "a\\b\\": ""}
    gathered = read("a.zip", made.zipped(files))
    assert (stories_in(gathered), gathered.warnings) == (STORIES, [])


def test_names_in_a_zip_from_macos_keep_their_accents():
    content = made.zipped({"cafXX.txt": "It burned."}).replace(b"XX", "é".encode())
    assert read("a.zip", content).news.documents[0].id == "café"


def test_both_files_of_one_name_in_a_zip_are_read():
    content = made.zipped({"one.txt": "It burned.", "two.txt": "It fell."}).replace(b"two", b"one")
    assert [s.paragraphs for s in stories_in(read("a.zip", content))] == [
        ("It burned.",),
        ("It fell.",),
    ]


def test_exported_articles_come_back_with_their_text_unchanged():
    passages = "- Police charged.", "'-- he said", "'Twas a riot.", "=1+1"
    article = Document(id="-7", title="@home burns", published="2021-04-30", passages=passages)
    content = encode_csv(article_sheet(Collection(name="a", documents=(article,))))
    assert read("articles.csv", content).news.documents == (article,)


def test_a_warning_about_a_sheet_is_passed_on():
    content = made.workbook(news=[["id", "text"], ["a", "It burned."], ["a", "It fell."]])
    assert "were joined into one article" in read("a.xlsx", content).warnings[0]


def test_limits_on_nesting_and_unpacked_size(monkeypatch):
    content = written("news.csv")
    for _ in range(packages.MAX_NESTING + 1):
        content = made.zipped({"inner": content})
    with pytest.raises(InputError, match="levels deep"):
        read("a.zip", content)
    monkeypatch.setattr(packages, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to more than"):
        read("a.docx", made.word(["a" * 1000]))


def test_near_copies_are_found_and_other_articles_are_not():
    first, second = (story.paragraphs for story in STORIES)
    assert find_near_copies([first, second, (*first, "More follows.")]) == {2: 0}


def test_near_copies_do_not_depend_on_the_articles_beside_them():
    texts = [f"Boat {n} sank off pier {n + 1}." for n in range(1000)]
    articles = [[text] for text in [*texts, "Too short", *reversed(texts)]]
    assert find_near_copies(articles) == {2000 - n: n for n in range(1000)}


def test_convert_reads_a_timeline17_folder(tmp_path):
    files = {
        "InputDocs/2021-04-30/7.htm.txt": "A café burns .\nCrews come .\n",
        "timelines/desk.txt": "2021-04-30\nA café burns .\n" + "-" * 32 + "\n",
        "timelines/README.txt": "From the desk.",
        "timelines/empty.txt": "",
    }
    for name, text in files.items():
        (path := tmp_path / "st.quay" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    assert (
        run_command("convert", [str(tmp_path / "st.quay"), "--out", str(tmp_path / "o.json")]) == 0
    )
    result = read_collection(tmp_path / "o.json")
    assert (result.name, result.references()) == ("st.quay", ["7#0", "7#1"])
    assert result.documents[0].published == "2021-04-30"
    assert [each.sentences() for each in result.timelines] == [["A café burns ."]]


def test_convert_joins_any_files_and_keeps_articles_that_share_an_id(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    other = {"documents": [{"id": "a", "passages": ["Other."]}], "gold": {"relevant": ["a#0"]}}
    Path("one.json").write_bytes(collection_bytes())
    Path("two.json").write_bytes(collection_bytes(name="two", **other))
    Path("news.json").write_text(json.dumps(made.records(STORIES)))
    assert run_command("convert", ["one.json", "two.json", "news.json", "--out", "all.json"]) == 0
    merged = read_collection("all.json")
    assert len(merged.documents) == 5
    assert {"a#0", "two/a#0"} <= set(merged.gold.relevant)
