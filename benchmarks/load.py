"""A full team at work on a real server, while large imports and runs follow one another."""

import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import combinations, cycle
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import requests

from benchmarks import Figures
from benchmarks.corpora import collections_in, real_news
from incidentweave.collection import Collection
from incidentweave.formats.collection_json import encode_collection
from tools.live_site import LiveSite, Visitor
from tools.postgresql import PostgreSQL

ANNOTATORS, READERS, SECONDS = 50, 5, 120
LARGE = 100_000
COLLECTIONS = 10
_JUDGED = 60  # passages, so that two minutes reach all three steps


@dataclass
class Log:
    seconds: list[float] = field(default_factory=list)
    errors: int = 0

    def every_second(self, start: float, actions: Iterator[Callable[[], object]]) -> None:
        """Each is timed from when it was due, so a slow reply also counts against the next."""
        for number, action in zip(range(SECONDS), actions, strict=False):
            time.sleep(max(0, (due := start + number) - time.monotonic()))
            try:
                action()
            except requests.RequestException:
                self.errors += 1
            self.seconds.append(time.monotonic() - due)

    def figures(self, name: str) -> Figures:
        return {
            f"{name}s": len(self.seconds),
            f"{name}_p50_ms": 1000 * median(self.seconds),
            f"{name}_p95_ms": 1000 * quantiles(self.seconds, n=20)[-1],
            f"{name}_worst_ms": 1000 * max(self.seconds),
        }


def measure(data: Path) -> Figures:
    return _under_load(data, "")


def measure_on_postgresql(data: Path) -> Figures:
    with PostgreSQL() as server:
        return _under_load(data, server.url)


def _under_load(data: Path, url: str) -> Figures:
    sources = list(collections_in(data, "threading/esc/*"))[:COLLECTIONS]
    large = encode_collection(real_news(data, LARGE))
    with tempfile.TemporaryDirectory() as folder, LiveSite(Path(folder), DATABASE_URL=url) as site:
        owner = Visitor(site)
        owner.join(site.set_up_link, "owner")
        ids = [_import(owner, 1, encode_collection(each)) for each in sources]
        pages = [page for each in ids for page in _pages_of(owner, each)]
        roles = ["annotator"] * ANNOTATORS + ["reader"] * READERS
        team = [owner.invite(1, role, f"{role}-{n}") for n, role in enumerate(roles)]
        saves, reads = Log(), Log()
        acknowledged: list[list[str]] = [[] for _ in range(ANNOTATORS)]
        start = time.monotonic() + 1
        with ThreadPoolExecutor(len(team)) as pool:
            work = [
                pool.submit(
                    saves.every_second,
                    start + n / ANNOTATORS,
                    _saves(team[n], ids[n % len(ids)], sources[n % len(ids)], acknowledged[n]),
                )
                for n in range(ANNOTATORS)
            ]
            for n, reader in enumerate(team[ANNOTATORS:]):
                turn = n * len(pages) // READERS
                own = _reads(reader, pages[turn:] + pages[:turn])
                work.append(pool.submit(reads.every_second, start + n / READERS, own))
            jobs = _large_jobs(owner, large, start)
            for each in work:
                each.result()
        lost = 0
        for n, keys in enumerate(acknowledged):
            history = team[n].every(f"collections/{ids[n % len(ids)]}/decisions/")
            lost += len(set(keys) - {each["key"] for each in history})
    outcome = {"errors": saves.errors + reads.errors, "saves_lost": lost}
    return saves.figures("save") | reads.figures("page") | outcome | jobs


def _import(owner: Visitor, project: int, content: bytes) -> int:
    job = owner.wait_for(owner.upload(project, "news.json", content)["id"])
    return job["result"]["collections"][0]["id"]


def _run(owner: Visitor, collection: int, **options: bool) -> int:
    return owner.wait_for(owner.api(f"collections/{collection}/runs/", options)["id"])["result"][
        "network"
    ]


def _pages_of(owner: Visitor, collection: int) -> list[str]:
    network = _run(owner, collection, given_relevant=True)
    incident = owner.api(f"networks/{network}/incidents/")["results"][0]["id"]
    return [
        "/projects/1/",
        f"/collections/{collection}/",
        f"/networks/{network}/",
        f"/networks/{network}/?incident={incident}",
        f"/collections/{collection}/compare/?network={network}",
        f"/collections/{collection}/articles/",
        "/projects/1/search/?q=police",
        "/projects/1/results/",
    ]


def _reads(reader: Visitor, pages: list[str]) -> Iterator[Callable[[], object]]:
    return (lambda page=page: reader.get(page) for page in cycle(pages))


def _saves(
    person: Visitor, collection: int, source: Collection, acknowledged: list[str]
) -> Iterator[Callable[[], object]]:
    for number, decision in enumerate(_decisions(source)):

        def save(decision: dict[str, Any] = decision, key: str = f"key-{number}") -> None:
            person.api(f"collections/{collection}/decisions/", decision | {"key": key})
            acknowledged.append(key)

        yield save


def _decisions(source: Collection) -> Iterator[dict[str, Any]]:
    passages = source.references()[:_JUDGED]
    for number, ref in enumerate(passages):
        yield {"kind": "judge", "passage": ref, "answer": "no" if number % 2 else "yes"}
    incidents = [f"i{number}" for number in range(10)]
    for ref, incident in zip(passages[::2], cycle(incidents), strict=False):
        yield {"kind": "group", "passage": ref, "incident": incident}
    for one, other in cycle(combinations(incidents, 2)):
        yield {"kind": "link", "source": one, "target": other, "linked": True}


def _large_jobs(owner: Visitor, content: bytes, start: float) -> Figures:
    """An import and then a run, again and again until the time is up. Each is in a new project."""
    imports, runs = [], []
    time.sleep(max(0, start - time.monotonic()))
    while (began := time.monotonic()) < start + SECONDS:
        collection = _import(owner, owner.api("projects/", {"name": "Large"})["id"], content)
        imports.append(time.monotonic() - began)
        _run(owner, collection)
        runs.append(time.monotonic() - began - imports[-1])
    return {"large_rounds": len(runs), "import_s": median(imports), "run_s": median(runs)}
