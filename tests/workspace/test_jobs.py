import errno
from dataclasses import replace

import pytest
from django.core.files.base import ContentFile
from django.utils import timezone

from exchange.imports import IMPORT, start_import
from exchange.models import Upload
from incidentweave.progress import silent
from tests.examples import collection_bytes
from workspace.access import collections_of
from workspace.collections import delete_collection
from workspace.jobs import recovery, runner
from workspace.jobs.kinds import KINDS
from workspace.jobs.services import cancel_job
from workspace.models import Collection, Document, Job, Passage


@pytest.fixture
def job(owner):
    return start_import(member=owner, files=[ContentFile(collection_bytes(), "mills.json")])


@pytest.fixture
def before_publishing(monkeypatch):
    """Have something happen when an import has written all its rows."""

    def arrange(event):
        def work(job, progress):
            publish = IMPORT.work(job, progress)
            event(progress)
            return publish

        monkeypatch.setitem(KINDS, "import", replace(IMPORT, work=work))

    return arrange


def abandon(job, attempts):
    """Leave things as a worker that was killed just before publishing would."""
    IMPORT.work(job, silent)
    silent_since = timezone.now() - 2 * recovery.STALE_AFTER
    Job.objects.update(state="running", attempts=attempts, heartbeat_at=silent_since)


def stored():
    return [model.objects.count() for model in (Collection, Document, Passage, Upload)]


def test_a_job_sent_twice_runs_once(job, finish):
    assert finish(finish(job)).attempts == 1
    assert (job.state, job.progress, stored()) == ("done", 1, [1, 2, 6, 0])


def test_work_is_hidden_until_it_is_published(owner, job, finish, before_publishing, visit):
    seen = []

    def look(progress):
        staged = Collection.objects.get()
        for page in (staged, staged.networks.get()):
            seen.append(visit(owner).get(page.get_absolute_url()).status_code)

    before_publishing(look)
    finish(job)
    look(silent)
    assert seen == [404, 404, 200, 200]


def test_cancelling_at_the_last_moment_stores_nothing(owner, job, finish, before_publishing):
    before_publishing(lambda progress: cancel_job(member=owner, job=Job.objects.get()))
    assert (finish(job).state, stored()) == ("cancelled", [0, 0, 0, 0])


def test_a_job_cancelled_in_the_queue_never_runs(owner, job, finish):
    cancel_job(member=owner, job=job)
    recovery.remove_leftovers()
    assert (finish(job).attempts, stored()) == (0, [0, 0, 0, 0])


def test_cancelling_a_finished_job_changes_nothing(owner, job, finish):
    cancel_job(member=owner, job=finish(job))
    assert job.state == "done"


def test_a_bug_fails_the_job_and_its_page_says_so(owner, job, finish, before_publishing, visit):
    before_publishing(lambda progress: 1 / 0)
    assert (finish(job).state, stored()) == ("failed", [0, 0, 0, 0])
    assert "ZeroDivisionError" in visit(owner).get(job.get_absolute_url()).text


def test_a_stopping_worker_hands_its_job_back(owner, job, finish, before_publishing):
    before_publishing(lambda progress: (runner.stopping.set(), progress(1, "")))
    try:
        finish(job)
    finally:
        runner.stopping.clear()
    assert (job.state, job.attempts) == ("queued", 0)
    assert not collections_of(owner.project)


def test_an_abandoned_job_runs_again_and_stores_its_work_once(job, finish):
    abandon(job, attempts=1)
    assert recovery.recover_jobs() == [job.pk]
    assert (finish(job).state, stored()) == ("done", [1, 2, 6, 0])


def test_a_job_that_keeps_killing_its_worker_is_stopped(job, finish):
    abandon(job, attempts=runner.MAX_ATTEMPTS)
    assert recovery.recover_jobs() == []
    recovery.remove_leftovers()
    assert "worker died 3 times" in finish(job).error
    assert stored() == [0, 0, 0, 0]


def test_a_job_that_always_meets_a_full_disk_is_stopped_and_says_so(
    job, finish, before_publishing, monkeypatch
):
    def fail(progress):
        raise OSError(errno.ENOSPC, "No space left on device")

    before_publishing(fail)
    monkeypatch.setattr(runner, "close_old_connections", lambda: None)  # The test's must stay.
    assert [finish(job).state for _ in range(3)] == ["queued", "queued", "failed"]
    assert job.error.startswith("The server's disk is full")
    assert stored() == [0, 0, 0, 0]


def test_a_long_deletion_is_hidden_at_once_and_finished_by_a_worker(
    owner, collection, import_files, visit, monkeypatch
):
    monkeypatch.setattr("workspace.removal._WAIT_SECONDS", -1)
    delete_collection(member=owner, collection=collection)
    assert visit(owner).get(collection.get_absolute_url()).status_code == 404
    assert stored() == [1, 2, 6, 0]
    assert import_files(collection_bytes()).result["collections"]  # the same name and articles
    recovery.remove_leftovers()
    assert stored() == [1, 2, 6, 0]
    assert Collection.objects.get().staged_by is None
    assert not Job.objects.filter(kind="removal")
