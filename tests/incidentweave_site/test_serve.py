"""The real `serve` command, in processes of its own."""

import os
import signal
import stat
import subprocess
import time

import psutil
import pytest

from tests.examples import collection_bytes
from tools.live_site import MANAGE, Visitor


def test_a_first_start_is_private_and_leads_to_the_sign_in(site):
    assert site.url.startswith("http://127.0.0.1:")
    assert b"There are no accounts yet" in Visitor(site).get("/")
    assert b"openapi: 3" in Visitor(site).get("/api/schema/")
    for path in (site.folder / "data").iterdir():
        assert stat.S_IMODE(path.stat().st_mode) == 0o600, path


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT, signal.SIGKILL])
def test_the_worker_ends_with_the_server(site, stop):
    Visitor(site).get("/sign-in/")
    [worker] = psutil.Process(site.process.pid).children()
    site.process.send_signal(stop)
    assert site.process.wait(30) == (-stop if stop == signal.SIGKILL else 0)
    _, alive = psutil.wait_procs([worker], timeout=0 if stop != signal.SIGKILL else 5)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)


def test_sign_ins_survive_a_restart_and_jobs_survive_a_dead_worker(site):
    owner = Visitor(site)
    owner.join(site.set_up_link, "owner")
    assert owner.wait_for(2)["state"] == "done"  # the sample's run
    site.stop()
    site.start()
    assert "set-up" not in site.log.read_text()

    [worker] = psutil.Process(site.process.pid).children()
    worker.kill()
    job = owner.upload(1, "mills.json", collection_bytes())
    assert owner.wait_for(job["id"])["state"] == "done"


def test_a_busy_port_gets_a_plain_message(site):
    port = site.url.rpartition(":")[2]
    second = subprocess.run([*MANAGE, "serve", "--port", port], capture_output=True, text=True)
    assert second.returncode == 1
    assert "Try another --port" in second.stderr
    assert "Traceback" not in second.stderr


def test_a_project_can_be_deleted_during_its_import(site):
    owner = Visitor(site)
    owner.join(site.set_up_link, "owner")
    documents = [{"id": f"d{n}", "passages": ["A raid."] * 10} for n in range(10_000)]
    job = owner.upload(1, "large.json", collection_bytes(documents=documents, gold=None))
    while job["progress"] < 0.15 and not job["finished_at"]:
        time.sleep(0.02)
        job = owner.api(f"jobs/{job['id']}/")
    owner.delete("projects/1/")
    assert owner.api("projects/")["count"] == 0


def test_changepassword_works_on_a_new_data_folder(tmp_path):
    environment = os.environ | {"INCIDENTWEAVE_DATA": str(tmp_path)}
    command = [*MANAGE, "changepassword", "nobody"]
    result = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert result.stderr == "CommandError: user 'nobody' does not exist\n"
