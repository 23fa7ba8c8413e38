import re
from xml.etree import ElementTree

import pytest

from annotation.decisions import decide
from tests.examples import MARKUP, collection_bytes, many_incidents
from threading_app.runs import start_run
from workspace.models import Job


@pytest.fixture
def gold_url(owner, import_files):
    def imported(**changes):
        import_files(collection_bytes(**changes))
        return owner.project.collections.get().networks.get().get_absolute_url()

    return imported


def cards_in(response):
    return re.findall(r'data-card="(.*?)"', response.text)


def test_a_large_network_opens_on_topics_and_an_incidents_url_opens_its_own(owner, visit, gold_url):
    client, url = visit(owner), gold_url(**many_incidents(90))

    first = client.get(url)
    assert "30 topics, most reported first" in first.text
    assert cards_in(first) == []
    assert cards_in(client.get(url, {"incident": "i89"})) == ["i87", "i88", "i89"]
    assert cards_in(client.get(url, {"passage": "d89#0"})) == ["i87", "i88", "i89"]
    assert cards_in(client.get(url, {"q": "town89"})) == ["i89"]
    assert "i89" in cards_in(client.get(url, {"view": "list", "incident": "i89"}))


@pytest.mark.parametrize(
    "query",
    ["incident=gone&to=x", "page=-1&part=x&passages=9", "after=soon&view=3d&type=%00", "topic=+"],
)
def test_a_url_that_makes_no_sense_shows_the_network(owner, visit, gold_url, query):
    assert cards_in(visit(owner).get(f"{gold_url()}?{query}")) == ["fire", "shots"]


def test_a_persons_network_shows_their_latest_decision(owner, collection, visit):
    def act(**decision):
        decide(member=owner, collection=collection, **decision)

    act(kind="judge", passage="b#0", answer="yes")
    act(kind="group", passage="b#0", incident="x")
    url = collection.networks.get(author=owner.user).get_absolute_url()
    assert "Police shot two suspected rioters" in visit(owner).get(url).text
    act(kind="name", incident="x", label="Bridge shooting")
    assert "Bridge shooting" in visit(owner).get(url).text


def test_an_article_marks_each_passage_with_its_incident(owner, visit, gold_url):
    url = gold_url()
    text = visit(owner).get(f"{url}article/", {"id": "a"}).text
    assert text.count(f'href="{url}?incident=fire">Gold fire') == 2
    assert "debate its budget" in text
    assert visit(owner).get(f"{url}article/", {"id": "z"}).status_code == 404


def test_markup_stays_text_in_the_picture_and_the_offline_page(owner, visit, gold_url):
    text = f"{MARKUP}\x07"
    documents = [{"id": text, "title": text, "source": text, "passages": [text, "A raid."]}]
    incidents = [
        {
            "id": f"{text}{n}",
            "label": text,
            "place": text,
            "date": text,
            "passages": [f"{text}#{n}"],
        }
        for n in (0, 1)
    ]
    links = [{"from": f"{text}0", "to": f"{text}1", "type": "reaction", "reason": text}]
    url = gold_url(name=text, documents=documents, gold={"incidents": incidents, "links": links})

    picture = ElementTree.fromstring(visit(owner).get(f"{url}graph.svg").content)
    page = visit(owner).get(f"{url}offline.html").text

    assert "injected" in "".join(picture.itertext())
    assert not [each for each in picture.iter() if each.tag.endswith("img")]
    assert "&lt;img" in page
    assert not re.search(r"<img|<script|<link|href=\"[^#]", page)


def test_the_results_page_averages_only_what_every_system_ran_on(
    owner, import_files, visit, finish
):
    import_files(collection_bytes(), collection_bytes(name="other"))
    client, url = visit(owner), f"/projects/{owner.project_id}/results/"
    client.post(url, {"system": "baseline", "given_relevant": "on"})
    for job in Job.objects.filter(kind="run"):
        finish(job)
    assert "Averages over 2 collections" in client.get(url).text

    collection = owner.project.collections.first()
    finish(start_run(member=owner, collection=collection, system="story", given_relevant=True))

    text = client.get(url).text
    assert "Averages over 1 collection<" in text
    row = text[text.index('data-measure="mean_cluster"') :].partition("</tr>")[0]
    assert re.findall(r"\d\.\d{3}", row) == ["1.000", "1.000", "0.500", "1.000"]


def test_the_api_describes_incidents_that_were_stored_with_no_description(owner, visit, gold_url):
    fire, shots = visit(owner).get(f"/api{gold_url()}incidents/").json()["results"]
    assert (fire["title"], fire["date"], fire["first_reported"]) == (
        "Gold fire",
        "2021-04-30",
        "2021-05-01",
    )
    assert shots["title"] == "Police shot two suspected rioters at the bridge"
    assert (shots["size"], shots["topic"], shots["date_is_stated"]) == (2, "", False)
