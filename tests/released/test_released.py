"""What each release stored opens whole. These folders are never changed, and only added to."""

import gzip
import json
from pathlib import Path

import pytest

from incidentweave.formats.collection_json import encode_collection, read_collection
from incidentweave.formats.network_json import encode_network, read_network
from incidentweave.formats.storyline_json import read_storyline
from incidentweave.incidents.systems import thread
from incidentweave.incidents.weave.model import decode_model
from tests.examples import harvest_news
from tests.faults.team import query
from tests.released.making import downloads
from tools.live_site import LiveSite, Visitor

RELEASES = sorted(each.parent for each in Path(__file__).parent.glob("*/database.sqlite3.gz"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def assert_holds(new, old, path=()):
    """A later version may add keys, but must keep every value."""
    if isinstance(old, dict):
        for key in old:
            assert_holds(new[key], old[key], (*path, key))
    elif isinstance(old, list):
        for number, (ours, theirs) in enumerate(zip(new, old, strict=True)):
            assert_holds(ours, theirs, (*path, number))
    else:
        assert new == old, path


def files_in(shown):
    return [content for route, content in shown.items() if route.endswith("/file/")]


@each_release
def test_its_files_open_whole(release):
    for name, read, encode in [
        ("collection.json", read_collection, encode_collection),
        ("network.json", read_network, encode_network),
    ]:
        assert_holds(
            json.loads(encode(read(release / name))), json.loads((release / name).read_bytes())
        )
    entries = json.loads((release / "storyline.json").read_bytes())["entries"]
    assert [
        (str(each.date), [*each.text], [*each.passages])
        for each in read_storyline(release / "storyline.json").entries
    ] == [(each["date"], each["text"], each["passages"]) for each in entries]
    model = decode_model((release / "model.npz").read_bytes())
    assert thread(harvest_news(7), model=model).incidents


@each_release
def test_its_database_and_its_archive_open_whole(release, tmp_path):
    expected = json.loads(gzip.decompress((release / "downloads.json.gz").read_bytes()))
    stored = gzip.decompress((release / "database.sqlite3.gz").read_bytes())
    site = LiveSite(tmp_path)
    (tmp_path / "data").mkdir()
    (tmp_path / "data/incidentweave.sqlite3").write_bytes(stored)
    if site.settings["DATABASE_URL"]:
        assert site.run("move-to-postgresql")[0] == 0
    with site:
        owner = Visitor(site)
        owner.sign_in("owner")
        assert_holds(downloads(owner, project=2), expected)
        for route in "collections/2", "projects/2/agreement", "studies/2/results":
            assert b"<h1" in owner.get(f"/{route}/")
        undone = owner.api("collections/2/decisions/", {"kind": "undo"})
        assert undone == {"applied": True}

        archive = {"file": (release / "archive.zip").read_bytes()}
        job = owner.wait_for(owner.send("POST", "/api/archives/", files=archive).json()["id"])
        restored = downloads(owner, job["result"]["project"])
        assert_holds(files_in(restored), files_in(expected))


@pytest.mark.parametrize("by_hand", [False, True])
def test_an_upgrade_on_sqlite_takes_a_backup_first(tmp_path, by_hand):
    stored = gzip.decompress((RELEASES[0] / "database.sqlite3.gz").read_bytes())
    site, before = (
        LiveSite(tmp_path, DATABASE_URL=""),
        LiveSite(tmp_path / "before", DATABASE_URL=""),
    )
    for each in site, before:
        (each.folder / "data").mkdir()
        (each.folder / "data/incidentweave.sqlite3").write_bytes(stored)
    migrations = "SELECT * FROM django_migrations"
    old = query(before, migrations)
    said = site.run("migrate")[1] if by_hand else ""
    with site:
        [backup] = (tmp_path / "data/backups").iterdir()
        assert str(backup) in said + site.log.read_text()
    with site:
        assert list(backup.parent.iterdir()) == [backup]
    backup.replace(before.folder / "data/incidentweave.sqlite3")
    assert query(before, migrations) == old != query(site, migrations)
