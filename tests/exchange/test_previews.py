from datetime import timedelta

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from exchange import bundles
from exchange.models import Bundle, Upload
from tests import news_files as made
from tests.examples import collection_bytes
from tests.news_files import STORIES, written
from workspace.models import Collection, Document, Job

AMBIGUOUS = "when,what\n01/02/2021,A fire broke out on the quay at dawn.\n"


def test_a_preview_stores_no_article_and_its_files_can_be_imported(owner, send, visit, finish):
    preview = send("previews", "week.xml", made.factiva_xml(STORIES, count=40))
    assert (preview.result["formats"], preview.result["articles"]) == ({"Factiva XML": 1}, 2)
    page = visit(owner).get(preview.get_absolute_url()).text
    assert STORIES[0].title in page
    assert "it declares 40 articles, but holds 2" in page
    assert not Document.objects.exists()

    started = visit(owner).post_json(f"/api/jobs/{preview.pk}/import/", {})
    [imported] = finish(Job.objects.get(pk=started.json()["id"])).result["collections"]
    assert (imported["name"], imported["articles"]) == ("week", 2)
    assert not Upload.objects.exists()
    assert visit(owner).post_json(f"/api/jobs/{preview.pk}/import/", {}).status_code == 400


def test_changed_choices_are_shown_before_they_are_imported(owner, send, visit, finish):
    def press_import(job, **choices):
        visit(owner).post(f"/jobs/{job.pk}/import/", {"import": "", **choices})
        return finish(Job.objects.first())

    asked = send("previews", "a.csv", AMBIGUOUS)
    assert "Which comes first in 01/02/2021?" in visit(owner).get(asked.get_absolute_url()).text
    answered = press_import(asked, date_order="month-first")
    assert answered.result["collections"][0]["first_day"] == "2021-01-02"
    press_import(answered, date_order="month-first", name="Quay")
    assert (Collection.objects.get().name, Document.objects.get().published) == (
        "Quay",
        "2021-01-02",
    )


def test_an_import_that_would_have_to_guess_stores_nothing(send):
    assert "could be either way round" in send("imports", "a.csv", AMBIGUOUS).error
    assert not Document.objects.exists()


def test_the_same_articles_again_add_nothing(owner, send, visit, collection):
    send("imports", "week.csv", written("news.csv"))
    assert send("previews", "week.csv", written("news.csv")).result["adds_nothing"]
    for name, content in ("again.xlsx", written("news.xlsx")), ("a.json", collection_bytes()):
        job = send("imports", name, content)
        assert "Nothing was added" in visit(owner).get(job.get_absolute_url()).text
    assert (Collection.objects.count(), Document.objects.count()) == (2, 4)


def test_other_news_under_the_same_file_name_gets_a_name_of_its_own(send):
    for story in STORIES:
        send("imports", "export.csv", written("news.csv", [story]))
    assert [each.name for each in Collection.objects.all()] == ["export", "export (2)"]


def test_near_duplicates_are_flagged_and_kept(owner, send, visit):
    copy = STORIES[0]._replace(title="Café burns", paragraphs=(*STORIES[0].paragraphs, "Ends."))
    [imported] = send("imports", "a.csv", written("news.csv", [*STORIES, copy])).result[
        "collections"
    ]
    assert (imported["articles"], imported["near_duplicates"]) == (3, 1)
    page = visit(owner).get(f"/collections/{imported['id']}/near-duplicates/").text
    assert "Café burns" in page
    assert "Dockers march" not in page


def test_a_folder_and_pasted_text_arrive_together(owner, visit, finish, monkeypatch):
    monkeypatch.setattr(bundles, "_PIECE_BYTES", 50)
    form = {
        "files": SimpleUploadedFile("a.txt", "\n\n".join(STORIES[0].paragraphs).encode()),
        "paths": "news/2021-04-30/a.txt",
        "text": made.plain(STORIES[1]),
    }
    visit(owner).post(f"/projects/{owner.project_id}/import/", form)
    finish(Job.objects.get())
    stored = [
        (d.published_on, tuple(p.text for p in d.passages.all())) for d in Document.objects.all()
    ]
    assert stored == [(each.day, each.paragraphs) for each in STORIES]


def test_the_files_of_a_forgotten_preview_are_removed(send):
    send("previews", "old.csv", written("news.csv"))
    Bundle.objects.update(created_at=timezone.now() - timedelta(days=2))
    send("previews", "new.csv", written("news.csv"))
    assert Upload.objects.get().name == "new.csv"
