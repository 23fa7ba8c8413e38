"""`kill -9` of the server and of workers."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from incidentweave.formats.collection_json import encode_collection
from tests.examples import harvest_news
from tests.faults.team import query, rows, takes_a_write, wait_until

# As if the 25 seconds had passed. One test waits them out.
LONG_SILENCE = "UPDATE workspace_job SET heartbeat_at = '2020-01-01' WHERE state = 'running'"


def test_every_acknowledged_decision_outlives_the_server(team):
    with team.saving():
        for _ in range(2):
            team.site.crash()
            team.site.start()
            team.wait_for_saves()
    assert not team.refusals
    team.assert_nothing_lost()


def test_an_import_and_a_run_each_finish_once(team_without_worker, large_file):
    site, owner = team_without_worker.site, team_without_worker.owner
    passages, judgements = rows(site, "workspace_passage"), rows(site, "annotation_judgement")

    job = owner.upload(1, "large.json", large_file)["id"]
    with site.worker():
        wait_until(lambda: rows(site, "workspace_passage") > passages)
    assert owner.api(f"jobs/{job}/")["state"] == "running"
    assert owner.api("projects/1/collections/")["count"] == 1
    assert owner.api("projects/1/search/?q=town7")["count"] == 0
    with site.worker():
        [collection] = owner.wait_for(job)["result"]["collections"]
        assert rows(site, "workspace_passage") == passages + 15_000
        assert rows(site, "workspace_collection") == 2
        assert owner.api("projects/1/search/?q=town7")["count"] == 38

        address = f"collections/{collection['id']}"
        job = owner.api(f"{address}/runs/", {})["id"]
        wait_until(lambda: rows(site, "annotation_judgement") > judgements)
    assert owner.api(f"jobs/{job}/")["state"] == "running"
    assert owner.api(f"{address}/networks/")["count"] == 0
    query(site, LONG_SILENCE)
    with site.worker():
        assert owner.wait_for(job)["state"] == "done"
    assert [each["name"] for each in owner.every(f"{address}/networks/")] == ["Run 1: weave"]
    assert rows(site, "annotation_judgement") == judgements + 15_000


def test_a_worker_that_wakes_after_it_was_replaced_changes_nothing(team_without_worker, large_file):
    site, owner = team_without_worker.site, team_without_worker.owner
    passages = rows(site, "workspace_passage")
    job = owner.upload(1, "large.json", large_file)["id"]
    with site.worker():
        wait_until(lambda: rows(site, "workspace_passage") > passages)
        query(site, "UPDATE workspace_job SET state = 'queued' WHERE state = 'running'")
        assert owner.wait_for(job)["state"] == "done"  # by its other thread
        wait_until(
            lambda: not query(site, f"SELECT 1 FROM workspace_job WHERE id = {job} AND NOT is_tidy")
        )
    assert query(site, f"SELECT attempts FROM workspace_job WHERE id = {job}") == [(2,)]
    assert rows(site, "workspace_passage") == passages + 15_000
    assert rows(site, "workspace_collection") == 2


@pytest.mark.parametrize("victim", ["owner", "helper"])
def test_an_experiment_on_two_workers_outlives_either(team_without_worker, victim):
    site, owner = team_without_worker.site, team_without_worker.owner

    def start():
        return owner.api("projects/1/experiments/", {"collections": ids})["id"]

    def pieces():
        return query(site, "SELECT count(*) FROM workspace_jobpiece WHERE result IS NOT NULL")[0][0]

    with site.worker() as first:
        uploads = [owner.upload(1, "h.json", encode_collection(harvest_news(n))) for n in range(8)]
        ids = [owner.wait_for(each["id"])["result"]["collections"][0]["id"] for each in uploads]
        alone = owner.wait_for(start())["result"]
        wait_until(lambda: not pieces())
        job = start()
        wait_until(pieces)
        pause_outside_a_write(site, first)
        before = pieces()
        with site.worker() as second:
            wait_until(lambda: pieces() > before + 2)  # The second is helping.
            (first if victim == "owner" else second).kill()
            assert owner.api(f"jobs/{job}/")["result"] == {}
            if victim == "owner":
                query(site, LONG_SILENCE)
            else:
                first.send_signal(signal.SIGCONT)
            assert owner.wait_for(job)["result"] == alone
            wait_until(lambda: not pieces())
    assert len(alone["tables"]) == 5


def pause_outside_a_write(site, worker):
    while True:
        worker.send_signal(signal.SIGSTOP)
        os.waitpid(worker.pid, os.WUNTRACED)
        if takes_a_write(site):
            return
        worker.send_signal(signal.SIGCONT)
        time.sleep(0.01)


def test_a_job_that_keeps_dying_is_stopped_and_says_so(team_without_worker, large_file):
    site, owner = team_without_worker.site, team_without_worker.owner
    passages = rows(site, "workspace_passage")
    job = owner.upload(1, "large.json", large_file)["id"]
    for attempt in 1, 2, 3:
        claimed = f"SELECT 1 FROM workspace_job WHERE id = {job} AND attempts = {attempt}"
        with site.worker():
            wait_until(lambda claimed=claimed: query(site, claimed))
        query(site, LONG_SILENCE)
    with site.worker():
        assert "The worker died 3 times" in owner.wait_for(job)["error"]
        wait_until(lambda: not rows(site, "exchange_upload"))
    assert rows(site, "workspace_passage") == passages


def test_a_deletion_that_was_cut_short_is_hidden_and_then_finished(team, large_file):
    site, owner = team.site, team.owner
    passages = rows(site, "workspace_passage")
    project = owner.api("projects/", {"name": "Doomed"})["id"]
    owner.wait_for(owner.upload(project, "large.json", large_file)["id"])
    with ThreadPoolExecutor(1) as pool:
        pool.submit(owner.delete, f"projects/{project}/")
        wait_until(lambda: rows(site, "workspace_passage") < passages + 15_000)
        site.crash()
    assert rows(site, "workspace_project") == 2
    site.start()
    assert owner.api("projects/")["count"] == 1
    query(site, "UPDATE workspace_job SET heartbeat_at = '2020-01-01'")
    wait_until(lambda: rows(site, "workspace_project") == 1)
    assert rows(site, "workspace_passage") == passages
