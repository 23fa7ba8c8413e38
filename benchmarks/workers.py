"""Experiments on PostgreSQL, with one worker and with two that share no disk."""

import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from benchmarks import Figures
from benchmarks.corpora import collections_in
from incidentweave.formats.collection_json import encode_collection
from tools.live_site import LiveSite, Visitor
from tools.postgresql import PostgreSQL

# The route that starts each, its collections, and what it is asked.
EXPERIMENTS: dict[str, tuple[str, str, dict[str, Any]]] = {
    "tuning": ("experiments", "threading/esc/*", {}),
    "classifiers": ("experiments", "threading/gvc/gvc-dev-*", {"objectives": ["sq_sim"]}),
    "storylines": (
        "storyline-comparisons",
        "storyline/t17/[bfh]*",
        {"systems": ["weave", "chieu"]},
    ),
}
_WARMING_UP_SECONDS = 5


def measure(data: Path) -> Figures:
    figures: Figures = {}
    with (
        PostgreSQL() as server,
        tempfile.TemporaryDirectory() as folder,
        LiveSite(Path(folder), options=["--no-worker"], DATABASE_URL=server.url) as site,
    ):
        owner = Visitor(site)
        owner.join(site.set_up_link, "owner")
        with site.worker():
            projects = {name: _project(owner, data, each[1]) for name, each in EXPERIMENTS.items()}
        for name, (route, _, options) in EXPERIMENTS.items():
            path = f"projects/{projects[name]}/{route}/"
            (alone, tables), (shared, same) = (_timed(owner, path, options, n) for n in (1, 2))
            figures |= {
                f"{name}_one_worker_s": alone,
                f"{name}_two_workers_s": shared,
                f"{name}_speedup": alone / shared,
                f"{name}_same_tables": tables == same,
            }
    return figures


def _project(owner: Visitor, data: Path, pattern: str) -> int:
    project = owner.api("projects/", {"name": pattern})["id"]
    for each in collections_in(data, pattern):
        owner.wait_for(owner.upload(project, "in.json", encode_collection(each))["id"])
    return project


def _timed(owner: Visitor, path: str, options: dict[str, Any], workers: int) -> tuple[float, Any]:
    with ExitStack() as stack:
        for _ in range(workers):
            stack.enter_context(owner.site.worker())
        time.sleep(_WARMING_UP_SECONDS)
        start = time.perf_counter()
        job = owner.wait_for(owner.api(path, options)["id"])
        return time.perf_counter() - start, job["result"]["tables"]
