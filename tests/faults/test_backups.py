"""`backup`, `restore` and `move-to-postgresql`."""

import sqlite3
import stat
from contextlib import closing

from tests.examples import collection_bytes
from tests.faults.team import Team, query
from tests.released.making import downloads, fill_site
from tools.live_site import LiveSite, Visitor
from tools.postgresql import new_database


def dump(file):
    """Every row. The index's own tables depend on the order of writing."""
    with closing(sqlite3.connect(file)) as database:
        names = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {
            name: sorted(database.execute(f"SELECT * FROM {name}").fetchall(), key=repr)
            for (name,) in names
            if not name.startswith(("exchange_search_", "sqlite_", "django_migrations"))
        }


def signed_in(site):
    owner = Visitor(site)
    owner.sign_in("owner")
    return owner


def test_a_backup_taken_while_people_work_restores_whole(team, tmp_path):
    fill_site(team.owner)
    first, second = tmp_path / "first.sqlite3", tmp_path / "second.sqlite3"
    with team.saving():
        team.acknowledged, before = [], team.acknowledged
        assert team.site.run("backup", str(first))[0] == 0
    assert team.acknowledged and not team.refusals
    assert stat.S_IMODE(first.stat().st_mode) == 0o600
    expected = downloads(team.owner, project=2)

    team.site = team.owner.site = restored = LiveSite(tmp_path / "restored")
    assert restored.run("restore", str(first))[0] == 0
    assert restored.run("backup", str(second))[0] == 0
    assert dump(first) == dump(second)
    with restored:
        team.owner, team.acknowledged = signed_in(restored), before
        team.assert_nothing_lost()
        assert downloads(team.owner, project=2) == expected


def test_nothing_is_overwritten_and_bad_files_are_named(team, tmp_path):
    backup, empty = tmp_path / "backup.sqlite3", LiveSite(tmp_path / "empty")

    def refusal(site, *command):
        status, said = site.run(*map(str, command))
        assert (status, said.count("\n")) == (1, 1), said
        return said

    assert "nothing to back up" in refusal(empty, "backup", backup)
    assert team.site.run("backup", str(backup))[0] == 0
    assert "exists already" in refusal(team.site, "backup", backup)
    assert "has accounts already" in refusal(team.site, "restore", backup)
    assert "no file" in refusal(empty, "restore", tmp_path / "missing")
    for content in b"", collection_bytes(), backup.read_bytes()[:200_000]:
        (bad := tmp_path / "bad").write_bytes(content)
        assert "not a backup" in refusal(empty, "restore", bad)
    with closing(sqlite3.connect(backup, isolation_level=None)) as later:
        later.execute(
            "INSERT INTO django_migrations VALUES (999, 'workspace', '9999_x', '2030-01-01')"
        )
    assert "later version" in refusal(empty, "restore", backup)


def test_an_installation_moves_to_postgresql_whole(tmp_path, server):
    url = new_database(server)
    with LiveSite(tmp_path / "site", DATABASE_URL="") as site:
        owner = Team(site).owner
        fill_site(owner)
        odd = "Tab\t, \\N, \\u0000 and a "
        query(site, f"UPDATE workspace_passage SET text = '{odd}' || char(0) WHERE id = 1")
        deleted = owner.api("projects/", {"name": "Deleted"})["id"]
        owner.delete(f"projects/{deleted}/")
        expected = downloads(owner, project=2)
        assert "Stop the site first" in site.run("move-to-postgresql", DATABASE_URL=url)[1]
    assert "Set DATABASE_URL" in site.run("move-to-postgresql")[1]
    site.settings["DATABASE_URL"] = url
    assert site.run("move-to-postgresql")[0] == 0
    with site:
        assert downloads(owner, project=2) == expected  # with the same sign-in
        assert query(site, "SELECT text FROM workspace_passage WHERE id = 1") == [(f"{odd}\ufffd",)]
        assert owner.api("projects/", {"name": "New"})["id"] == deleted + 1
    assert "has accounts already" in site.run("move-to-postgresql")[1]
