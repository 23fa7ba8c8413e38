import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import escape

from annotation.models import Judgement
from exchange import imports
from exchange.models import Upload
from tests.examples import BAD_FILES, collection_bytes, collection_data
from workspace.collections import delete_collection, load_collection
from workspace.models import Collection, Document, Job, Passage

TIMELINES = [{"name": "desk", "entries": [{"date": "2021-04-30", "text": ["The mill burns."]}]}]


def test_an_upload_comes_back_as_it_went_in(owner, visit, finish):
    client = visit(owner)
    file = SimpleUploadedFile("mills.json", collection_bytes(timelines=TIMELINES))
    started = client.post(f"/api/projects/{owner.project_id}/imports/", {"files": file})
    [imported] = finish(Job.objects.get(pk=started.json()["id"])).result["collections"]
    download = client.get(f"/api/collections/{imported['id']}/file/")
    assert download.json() == collection_data(timelines=TIMELINES)


@pytest.mark.parametrize("cause", BAD_FILES)
def test_one_bad_file_is_named_and_nothing_is_stored(owner, import_files, visit, cause):
    job = import_files(collection_bytes(name="good"), BAD_FILES[cause])
    assert job.error.startswith("file-2.json: ")
    assert escape(cause) in visit(owner).get(job.get_absolute_url()).text
    assert not any(
        each.objects.exists() for each in (Collection, Document, Passage, Judgement, Upload)
    )


def test_a_name_cannot_be_taken_twice(collection, import_files):
    other = collection_bytes(gold=None)
    assert "already has a collection called 'mill-town'" in import_files(other).error
    twin = collection_bytes(name="twin")
    assert "duplicate collection name 'twin'" in import_files(twin, twin).error
    assert (Collection.objects.count(), Passage.objects.count()) == (1, 6)


def test_collections_share_documents_until_the_last_is_deleted(owner, collection, import_files):
    import_files(collection_bytes(name="copy"))
    assert Document.objects.count() == 2
    before = load_collection(collection).documents

    delete_collection(member=owner, collection=collection)
    assert load_collection(Collection.objects.get()).documents == before
    delete_collection(member=owner, collection=Collection.objects.get())
    assert not Passage.objects.exists()


def test_an_upload_past_the_limit_is_refused_at_once(owner, visit, monkeypatch):
    monkeypatch.setattr(imports, "MAX_BYTES", 100)
    file = SimpleUploadedFile("mills.json", collection_bytes())
    page = visit(owner).post(f"/projects/{owner.project_id}/import/", {"files": file})
    assert "larger than the limit" in page.text
    assert not Job.objects.exists()
