"""Settings, as real processes read them."""

import pytest
import requests

from tests.examples import collection_bytes
from tools.live_site import LiveSite, Visitor
from tools.postgresql import free_port

PUBLIC = "https://weave.example.org"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://user:hunter2@127.0.0.1/news"),
        ("DATABASE_URL", "postgresql://user:hunter2#@127.0.0.1/news"),
        ("INCIDENTWEAVE_URL", "http://weave.example.org"),
        ("INCIDENTWEAVE_URL", "https://example.org/weave"),
        ("INCIDENTWEAVE_PROXY", "nginx"),
        ("INCIDENTWEAVE_ALLOWED_HOSTS", PUBLIC),
        ("INCIDENTWEAVE_SECRET_KEY", "hunter2"),
        ("INCIDENTWEAVE_DATA", "/dev/null/data"),
    ],
)
def test_a_bad_setting_stops_the_start_with_one_line(tmp_path, name, value):
    status, said = LiveSite(tmp_path, DATABASE_URL="").run("serve", "--port", "0", **{name: value})
    assert (status, said.count("\n")) == (1, 1)
    assert name in said and "hunter2" not in said


@pytest.mark.parametrize("command", [["serve", "--port", "0"], ["worker"]])
def test_a_database_that_cannot_be_reached_stops_the_start(tmp_path, command):
    url = f"postgresql://user:hunter2@127.0.0.1:{free_port()}/news"
    status, said = LiveSite(tmp_path, DATABASE_URL=url).run(*command)
    assert (status, said.count("\n")) == (1, 1)
    assert "cannot use the database" in said and "hunter2" not in said


@pytest.mark.parametrize(("proxy", "status"), [("127.0.0.1", 200), ("127.0.0.2", 301)])
def test_behind_tls_only_the_proxy_is_believed(tmp_path, proxy, status):
    with LiveSite(tmp_path, INCIDENTWEAVE_URL=PUBLIC, INCIDENTWEAVE_PROXY=proxy) as site:
        assert site.set_up_link.startswith(PUBLIC)
        headers = {"Host": "weave.example.org", "X-Forwarded-Proto": "https"}
        reply = Visitor(site).session.get(
            site.set_up_link.replace(PUBLIC, site.url), headers=headers, allow_redirects=False
        )
        assert reply.status_code == status
        if status == 200:
            assert "Secure" in reply.headers["Set-Cookie"]
            assert site.run("check", "--deploy", "--fail-level", "WARNING")[0] == 0


def test_processes_that_start_at_once_serve_one_site(tmp_path):
    first = LiveSite(tmp_path / "first", options=["--no-worker"])
    # On PostgreSQL, they share nothing else.
    url = first.settings["DATABASE_URL"]
    shared = {"DATABASE_URL": url} if url else first.settings
    second = LiveSite(tmp_path / "second", options=["--no-worker"], **shared)
    with first.worker(), second.worker(), first, second:
        owner = Visitor(first)
        owner.join(first.set_up_link, "owner")
        job = owner.upload(1, "mills.json", collection_bytes())
        owner.site = second
        assert owner.wait_for(job["id"])["state"] == "done"
        with pytest.raises(requests.HTTPError):
            Visitor(second).join(second.set_up_link, "intruder")
