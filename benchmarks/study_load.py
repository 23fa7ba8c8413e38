"""A hundred people take one study at the same moment, over HTTP, against a real server."""

import csv
import io
import re
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import quantiles
from threading import Barrier

import requests

from benchmarks import Figures
from benchmarks.corpora import collections_in
from incidentweave.formats.collection_json import encode_collection
from tools.live_site import PATIENCE_SECONDS, LiveSite, Visitor

PEOPLE, QUESTIONS = 100, 10
SECONDS_BETWEEN_SAVES = 1


def measure(data: Path) -> Figures:
    with tempfile.TemporaryDirectory() as folder, LiveSite(Path(folder)) as site:
        owner = Visitor(site)
        owner.join(site.set_up_link, "owner")
        study = _open_study(owner, data)
        together = Barrier(PEOPLE, timeout=PATIENCE_SECONDS)
        with ThreadPoolExecutor(PEOPLE) as pool:
            times = pool.map(lambda n: _take(site.url + study["link"], n, together), range(PEOPLE))
            saves = [each for own in times for each in own]
        content = owner.get(f"/api/studies/{study['id']}/answers/").decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(content)))
    kept = sum(
        row["answer"] == f"{row['panel_id']} says {row['question_position']}" for row in rows
    )
    readers = Counter((row["collection"], row["condition"]) for row in rows).values()
    return {
        "participants_at_once": PEOPLE,
        "answers_lost": PEOPLE * QUESTIONS - kept,
        "answer_save_p95_ms": 1000 * quantiles(saves, n=20)[-1],
        "most_minus_fewest_readers": (max(readers) - min(readers)) / QUESTIONS,
    }


def _open_study(owner: Visitor, data: Path) -> dict[str, str]:
    parts = []
    for source in list(collections_in(data, "threading/esc/*"))[:3]:
        job = owner.wait_for(owner.upload(1, "in.json", encode_collection(source))["id"])
        passages = source.require_gold().relevant[:QUESTIONS]
        parts.append(
            {
                "collection": job["result"]["collections"][0]["id"],
                "questions": [{"text": "?", "accepted": ["x"], "passages": [p]} for p in passages],
                "similarities": [0.2, 0.5, 0.8],
            }
        )
    study = owner.api("projects/1/studies/", {"name": "Load", "collections": parts})
    owner.get("/")
    headers = {"X-CSRFToken": owner.session.cookies.get("incidentweave_csrf") or ""}
    url = f"{owner.site.url}/api/studies/{study['id']}/"
    owner.session.patch(url, json={"state": "open"}, headers=headers).raise_for_status()
    return study


def _take(link: str, number: int, together: Barrier) -> list[float]:
    """Returns the time of each save. Nothing is tried twice."""
    session = requests.Session()
    session.trust_env = False  # no proxy

    def post(url: str, **fields: object) -> requests.Response:
        response = session.post(
            url, {k: str(v) for k, v in fields.items()}, timeout=PATIENCE_SECONDS
        )
        response.raise_for_status()
        return response

    together.wait()
    url = post(f"{link}?participant=p{number}").url
    [reading] = re.findall(r'name="start" value="(\d+)"', post(url, practice="41").text)
    fields = re.findall(r'id="answer-(\d+)"', post(url, start=reading).text)
    together.wait()
    time.sleep(number / PEOPLE * SECONDS_BETWEEN_SAVES)
    times = []
    for position, field in enumerate(fields, 1):
        answer = {field: f"p{number} says {position}"}
        start = time.perf_counter()
        post(f"{url}{reading}/", **answer, typed_at=position, find_attempts=0, seconds_away=0)
        times.append(time.perf_counter() - start)
        time.sleep(max(0, SECONDS_BETWEEN_SAVES - times[-1]))
    return times
