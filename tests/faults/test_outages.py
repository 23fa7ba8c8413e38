"""A full disk, and a database that goes away and comes back."""

import os
import sqlite3
from contextlib import closing, suppress

import psycopg
import pytest
import requests

from tests.examples import collection_bytes
from tests.faults.team import Team, query, rows, wait_until
from tools.live_site import LiveSite

FULL, AWAY = "The server's disk is full", "The database is not answering"


def fill(disk, leaving=0):
    with (disk / "filler").open("wb", buffering=0) as filler:
        with suppress(OSError):
            while True:
                filler.write(bytes(2**20))
        filler.truncate(filler.tell() - leaving)


@pytest.fixture
def cramped(tmp_path, small_disk):
    """A team whose database is on the small disk."""
    settings = {"INCIDENTWEAVE_DATA": str(small_disk / "data")}
    if url := os.environ.get("TEST_DATABASE_URL"):
        (tables := small_disk / "tables").mkdir()
        with psycopg.connect(url, autocommit=True) as server:
            [(home,)] = server.execute("SHOW data_directory").fetchall()
            os.chown(tables, os.stat(home).st_uid, -1)  # noqa: PTH116
            server.execute(f"CREATE TABLESPACE cramped LOCATION '{tables}'")
            server.execute("CREATE DATABASE cramped TABLESPACE cramped")
        settings = {"DATABASE_URL": f"{url.rpartition('/')[0]}/cramped"}
    with LiveSite(tmp_path / "site", **settings) as site:
        yield Team(site)
    if url:
        with psycopg.connect(url, autocommit=True) as server:
            server.execute("DROP DATABASE cramped WITH (FORCE)")
            server.execute("DROP TABLESPACE cramped")


def test_a_full_disk_is_named_and_damages_nothing(cramped, small_disk, large_file):
    team, site, owner = cramped, cramped.site, cramped.owner
    passages = rows(site, "workspace_passage")
    job = owner.upload(1, "large.json", large_file)["id"]
    with team.saving():
        wait_until(lambda: rows(site, "workspace_passage") > passages)
        fill(small_disk)
        wait_until(lambda: len(team.refusals) > 20)
        assert b"Port Averne" in owner.get("/collections/1/articles/")  # Reading goes on.
        assert owner.api("projects/1/collections/")["count"] == 1
        (small_disk / "filler").unlink()
        team.wait_for_saves()
    assert set(team.refusals) == {(503, f"{FULL}.")}
    team.assert_nothing_lost()
    if (ended := owner.wait_for(job))["state"] != "done":  # It had used up its tries.
        assert ended["error"].startswith(FULL)
        assert owner.wait_for(owner.upload(1, "large.json", large_file)["id"])["state"] == "done"
    wait_until(lambda: rows(site, "workspace_collection") == 2)
    assert rows(site, "workspace_passage") == passages + 15_000
    if not site.settings["DATABASE_URL"]:
        assert query(site, "PRAGMA integrity_check") == [("ok",)]


def test_a_backup_to_a_full_disk_leaves_no_file(team, small_disk):
    fill(small_disk, leaving=100_000)
    status, said = team.site.run("backup", str(small_disk / "backup.sqlite3"))
    assert (status, said.count("\n")) == (1, 1)
    assert "disk is full" in said
    assert [each.name for each in small_disk.iterdir()] == ["filler"]


def test_work_goes_on_when_postgresql_comes_back(tmp_path, own_server, large_file):
    with LiveSite(tmp_path / "site", DATABASE_URL=own_server.url) as site:
        team = Team(site)
        owner, passages = team.owner, rows(site, "workspace_passage")
        job = owner.upload(1, "large.json", large_file)["id"]
        with team.saving():
            wait_until(lambda: rows(site, "workspace_passage") > passages)
            own_server.crash()
            for path in "/projects/1/", "/healthz":
                with pytest.raises(requests.HTTPError, match="503") as refusal:
                    owner.get(path)
                assert AWAY in refusal.value.response.text
            wait_until(lambda: team.refusals)
            own_server.start()
            team.wait_for_saves()
        assert set(team.refusals) == {(503, f"{AWAY}.")}
        team.assert_nothing_lost()
        assert owner.wait_for(job)["state"] == "done"
        assert rows(site, "workspace_passage") == passages + 15_000
        assert owner.wait_for(owner.upload(1, "small.json", collection_bytes())["id"])["result"]
        log = site.log.read_text()
        assert AWAY in log and "Traceback" not in log
        assert "Starting another" not in log  # The same worker did it.


def test_work_goes_on_when_another_program_lets_go_of_sqlite(team):
    if team.site.settings["DATABASE_URL"]:
        pytest.skip("is about SQLite")
    with closing(sqlite3.connect(team.site.folder / "data/incidentweave.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert not team.save()
    assert team.refusals == [(503, f"{AWAY}.")]
    assert team.save()
    team.assert_nothing_lost()
