"""Keep what a release stores: `python -m tests.released.making FOLDER [CHECKOUT]`.

It uses the API alone, so it can drive an earlier checkout too.
"""

import gzip
import json
import re
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from incidentweave.formats.collection_json import encode_collection
from tests.examples import STUDY_QUESTIONS, collection_bytes, harvest_news
from tools.live_site import MANAGE, LiveSite, Visitor

TIMELINES = [{"name": "desk", "entries": [{"date": "2021-05-01", "text": ["The mill burns."]}]}]
DECISIONS = [
    {"kind": "judge", "passages": ["a#0", "a#2", "b#0"], "answer": "yes"},
    {"kind": "judge", "passages": ["a#1", "b#1", "b#2"], "answer": "no"},
    {"kind": "group", "passages": ["a#0", "a#2"], "incident": "fire"},
    {"kind": "group", "passage": "b#0", "incident": "shots"},
    {"kind": "name", "incident": "fire", "label": "Incendie à l\u2019usine"},
    {"kind": "link", "source": "fire", "target": "shots", "linked": True, "type": "reaction"},
    {"kind": "note", "passage": "b#1", "text": "Hospital: violent?"},
]


def fill_site(owner):
    """Makes project 2, with some of everything. Returns the routes of one file of each format."""

    def result(job):
        ended = owner.wait_for(job["id"])
        assert ended["state"] == "done", ended
        return ended["result"]

    def imported(content):
        return result(owner.upload(2, "news.json", content))["collections"][0]["id"]

    owner.api("projects/", {"name": "Mills"})
    owner.api("tokens/", {"name": "Script"})
    mill = imported(collection_bytes(timelines=TIMELINES))
    farms = {"collections": [imported(encode_collection(harvest_news(n))) for n in range(2)]}
    for person in owner, owner.invite(2, "annotator", "coder"):
        for decision in DECISIONS:
            person.api(f"collections/{mill}/decisions/", decision)
    people = [each["id"] for each in owner.every("projects/2/members/")]
    owner.api("projects/2/assignments/", {"collections": [mill], "members": people})
    owner.api(f"collections/{mill}/adjudication/", {})
    owner.api(f"collections/{mill}/adjudication/gold/", {"leave_ties_out": True})
    network = result(owner.api(f"collections/{mill}/runs/", {}))["network"]
    storyline = result(owner.api(f"collections/{mill}/storylines/", {}))["storyline"]
    reference = owner.api(f"collections/{mill}/references/", {"name": "Ours"})["id"]
    line = {"key": "k", "id": "l", "date": "2021-05-02", "text": "Police fire."}
    owner.api(f"storylines/{reference}/lines/", line)
    model = result(owner.api("projects/2/models/", farms))["model"]
    result(owner.api("projects/2/experiments/", farms | {"systems": ["story"]}))
    _take_a_study(owner, mill)
    return {
        "collection.json": f"collections/{mill}/file/",
        "network.json": f"networks/{network}/file/",
        "storyline.json": f"storylines/{storyline}/file/",
        "model.npz": f"models/{model}/file/",
    }


def _take_a_study(owner, collection):
    part = {"collection": collection, "questions": STUDY_QUESTIONS, "similarities": [1]}
    study = owner.api("projects/2/studies/", {"name": "Mill", "collections": [part]})
    owner.api(f"studies/{study['id']}/", {"state": "open"}, "PATCH")
    browser = Visitor(owner.site).session
    page = browser.post(f"{owner.site.url}{study['link']}?participant=p1").url
    [reading] = re.findall(r'name="start" value="(\d+)"', browser.post(page, {"practice": 41}).text)
    fields = re.findall(r'id="answer-(\d+)"', browser.post(page, {"start": reading}).text)
    form = {"typed_at": 1, "find_attempts": 0, "seconds_away": 0, "is_finished": True}
    browser.post(f"{page}{reading}/", dict.fromkeys(fields, "two") | form).raise_for_status()


def downloads(owner, project):
    """What the API gives of all that is stored, by route."""
    found = {}

    def listed(route):
        found[route] = owner.every(route)
        return [each["id"] for each in found[route]]

    for name in "members", "assignments", "jobs", "models":
        listed(f"projects/{project}/{name}/")
    routes = [f"projects/{project}/"]
    for collection in listed(f"projects/{project}/collections/"):
        routes += [f"collections/{collection}/file/", f"collections/{collection}/decisions/"]
        routes += [f"networks/{n}/file/" for n in listed(f"collections/{collection}/networks/")]
        routes += [f"storylines/{n}/file/" for n in listed(f"collections/{collection}/storylines/")]
    for study in listed(f"projects/{project}/studies/"):
        routes.append(f"studies/{study}/")
        found[f"answers of {study}"] = owner.get(f"/api/studies/{study}/answers/").decode()
    hits = owner.every(f"projects/{project}/search/", q="rioters")
    found["hits"] = sorted(each["id"] for each in hits)
    return found | {route: owner.api(route) for route in routes}


def keep(folder, command=MANAGE):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        with LiveSite(Path(scratch), command) as site:
            owner = Visitor(site)
            owner.join(site.set_up_link, "owner")
            owner.wait_for(2)
            for name, route in fill_site(owner).items():
                (folder / name).write_bytes(owner.get(f"/api/{route}"))
            (folder / "archive.zip").write_bytes(
                owner.send("POST", "/api/projects/2/archive/").content
            )
            shown = json.dumps(downloads(owner, project=2)).encode()
            (folder / "downloads.json.gz").write_bytes(gzip.compress(shown, mtime=0))
        with closing(sqlite3.connect(Path(scratch, "data/incidentweave.sqlite3"))) as database:
            database.executescript("DELETE FROM django_session; PRAGMA journal_mode=DELETE; VACUUM")
            (folder / "database.sqlite3.gz").write_bytes(
                gzip.compress(database.serialize(), mtime=0)
            )


if __name__ == "__main__":
    keep(Path(sys.argv[1]), *([sys.executable, f"{each}/manage.py"] for each in sys.argv[2:]))
