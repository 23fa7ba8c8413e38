from dataclasses import replace

import pytest
from django.core.files.base import ContentFile
from django.utils import timezone

from exchange.imports import IMPORT, start_import
from exchange.models import Upload
from incidentweave.progress import silent
from tests.examples import collection_bytes
from workspace.access import collections_of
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
