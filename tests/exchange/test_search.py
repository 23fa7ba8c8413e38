import pytest
from django.db import connection
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from exchange.search.hits import Search, describe, find
from exchange.search.snippets import snippet_of
from incidentweave.text.queries import Phrase
from tests.examples import collection_bytes
from tests.news_files import delimited
from workspace.collections import delete_collection, load_collection
from workspace.models import Collection, Document, Job

ROWS = [
    ["id", "title", "date", "source", "text"],
    ["a", "Riot at the port", "2021-05-01", "Courier", "Police fired tear gas as dockers rioted."],
    ["b", "Football", "2021-05-02", "Post", "A riot of colour <b>met</b> the team, with no tear."],
    ["c", "Café shut", "2021-05-03", "Post", "Gas leaked from the port, and the police came."],
    ["d", "港口", "", "Post", "警察在港口驱散工人。"],
]


@pytest.fixture
def news(send):
    send("imports", "news.csv", delimited(ROWS))
    return Collection.objects.get()


@pytest.fixture
def search(owner, visit, news):
    def keys(**parameters):
        hits = visit(owner).get(f"/api/projects/{owner.project_id}/search/", parameters).json()
        return "".join(news.entries.get(document=hit["id"]).key for hit in hits["results"])

    return keys


def test_queries(search):
    expected = {
        "riots": "ab",  # The one with it in the title comes first.
        '"tear gas"': "a",
        "\u201ctear gas": "a",
        "riot -football": "a",
        "(football OR cafe) police": "c",
        "port NOT (riot OR football)": "c",
        "-riot": "cd",
        "dock*": "a",
        "驱散": "d",
        "title:riot NEAR(": "",
        "???": "",
        "": "cbad",
    }
    assert {query: search(q=query) for query in expected} == expected


def test_filters_and_orders(search):
    assert search(q="football cafe", any_word=True, order="newest") == "cb"
    assert search(q="police", since="2021-05-02") == search(q="police", source="post") == "c"
    assert search(until="2021-05-02", order="oldest") == "ab"


def test_a_snippet_marks_the_words_and_keeps_text_as_text(owner, visit, news):
    page = visit(owner).get(f"/projects/{owner.project_id}/search/", {"q": "dockers OR team"}).text
    assert "as <mark>dockers</mark> rioted" in page


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.sampled_from([*"\"()-*:^ \0a'\\&|!", " OR ", " NOT ", " AND ", "NEAR"]) | st.text())
)
def test_nothing_typed_is_a_syntax_error(owner, news, pieces):
    search = Search(q="".join(pieces))
    hits = find(owner.project, search)
    assert [hit.document.pk for hit in describe(hits, search)] == hits


def test_a_rare_word_counts_for_more_than_a_common_one(search):
    assert search(q="port police leaked", any_word=True)[0] == "c"


def test_a_very_long_article_is_found_by_its_last_words(owner, import_files):
    text = " ".join(f"word{n} the" for n in range(20_000))
    documents = [
        {"id": "long", "passages": [text[n : n + 9000] for n in range(0, len(text), 9000)]}
    ]
    assert import_files(collection_bytes(documents=documents, gold=None)).state == "done"
    counts = {"word19999": 1, '"word19998 the word19999"': 1, '"word19999 the word19998"': 0}
    assert {q: len(find(owner.project, Search(q=q))) for q in counts} == counts


def test_the_deepest_and_longest_queries_work(search):
    assert search(q="(port OR x y -z " * 60) == search(q="(" * 990 + "missing") == ""


def test_other_projects_and_unfinished_imports_are_not_searched(owner, outsider, news):
    assert find(outsider.project, Search(q="riot")) == []
    Collection.objects.update(staged_by=Job.objects.get())
    assert find(owner.project, Search(q="riot")) == find(owner.project, Search()) == []


def test_collections_from_hits_and_by_hand_outlive_their_source(owner, visit, news):
    def select(**body):
        return visit(owner).post_json(f"/api/projects/{owner.project_id}/selections/", body)

    def keys(response):
        made = load_collection(Collection.objects.get(pk=response.json()["id"]))
        return made.name, made.query, "".join(each.id for each in made.documents)

    picked = [news.entries.get(key="d").document_id]
    made = (
        select(q="riot", top=1),
        select(q="riot", top=None, name="All"),
        select(documents=picked, name="Hand"),
    )
    assert "already a collection" in select(q="riot").text
    assert "no article 999" in select(documents=[999], name="x").text
    delete_collection(member=owner, collection=news)
    assert list(map(keys, made)) == [
        ("riot", "riot", "a"),
        ("All", "riot", "ab"),
        ("Hand", "", "d"),
    ]
    assert (Document.objects.count(), find(owner.project, Search(q="leaked"))) == (3, [])
    if connection.vendor == "sqlite":
        check = "INSERT INTO exchange_search(exchange_search, rank) VALUES ('integrity-check', 1)"
        connection.cursor().execute(check)


def test_articles_from_two_files_may_share_an_id(owner, send, visit, news):
    send("imports", "more.csv", delimited([ROWS[0], ["a", "Riot", "", "", "Another riot."]]))
    made = visit(owner).post_json(f"/api/projects/{owner.project_id}/selections/", {"q": "riot"})
    collection = load_collection(Collection.objects.get(pk=made.json()["id"]))
    assert len({each.id for each in collection.documents}) == 3


@given(st.integers(0, 3000), st.integers(0, 100))
def test_a_snippet_is_a_stretch_of_its_article_around_the_hit(before, after):
    body = "Calm, again. " * (before // 2) + "Tear-gassed dockers" + " ran" * after + "."
    snippet = snippet_of(body, [Phrase("tear gassed"), Phrase("dock*")])
    assert [text for text, is_match in snippet if is_match] == ["Tear-gassed", "dockers"]
    shown = "".join(text for text, _ in snippet)
    assert shown.strip("…") in body and len(shown.split()) <= 40
    assert shown.endswith("…") == (after > 37 - min(before // 2 * 2, 12))
