"""Times an owner's requests. A figure is named for its feature, the project's size and the way."""

import re
import time
from collections.abc import Callable, Mapping
from statistics import median
from typing import Any, TypeVar

import requests

from benchmarks import Figures
from benchmarks.meters import seconds_of
from tools.live_site import Visitor

REPEATS = 3
LONGEST_JOB_SECONDS = 1800

T = TypeVar("T")


class Stopwatch:
    def __init__(self, owner: Visitor, size: str) -> None:
        self.owner, self.size = owner, size
        self.figures: Figures = {}

    def note(self, feature: str, way: str, seconds: float) -> None:
        self.figures[f"{feature}_{self.size}_{way}_ms"] = 1000 * seconds

    def once(self, feature: str, way: str, action: Callable[[], T]) -> T:
        began = time.perf_counter()
        result = action()
        self.note(feature, way, time.perf_counter() - began)
        return result

    def view(self, feature: str, page: str = "", api: str = "", is_cached: bool = False) -> None:
        """Medians. A page and its route share any cache, so there is one first view."""
        paths = {"page": page and f"/{page}", "api": api and f"/api/{api}"}
        for way, path in (each for each in paths.items() if each[1]):
            if is_cached:
                self.note(feature, "first", seconds_of(self.owner.get, path))
                is_cached = False
            times = [seconds_of(self.owner.get, path) for _ in range(REPEATS)]
            self.note(feature, way, median(times))

    def view_both(self, feature: str, path: str, is_cached: bool = False) -> None:
        """Where the route is the page's path under `api/`."""
        self.view(feature, path, path, is_cached)

    def send(self, method: str, path: str, **content: Any) -> requests.Response:
        return self.owner.send(method, f"/{path}", **content)

    def submit(self, feature: str, path: str, form: Mapping[str, Any]) -> requests.Response:
        """A form, up to the end of the page that it leads to."""
        response = self.once(feature, "page", lambda: self.send("POST", path, data=form))
        if re.search(r'class="notice error" role="\w+">|errorlist', response.text):
            raise RuntimeError(f"The form at {path} was refused")
        return response

    def post(self, feature: str, path: str, body: Mapping[str, Any]) -> Any:
        return self.once(feature, "api", lambda: self.owner.api(path, body))

    def job(self, feature: str, path: str, **content: Any) -> Any:
        """From the request, by page or API as `path` says, until it is done. Gives its result."""
        way = "api" if path.startswith("api/") else "page"
        return self.once(feature, way, lambda: self.finish(self.start(path, **content)))

    def start(self, path: str, **content: Any) -> int:
        response = self.send("POST", path, **content)
        return response.json()["id"] if path.startswith("api/") else id_in(response.url)

    def finish(self, job_id: int) -> Any:
        began = time.monotonic()
        while (job := self.owner.api(f"jobs/{job_id}/"))["state"] != "done":
            if job["error"] or time.monotonic() - began > LONGEST_JOB_SECONDS:
                raise RuntimeError(f"The job did not finish: {job}")
            # Asking takes the processor from the worker, so a long job is asked less often.
            time.sleep(0.02 + (time.monotonic() - began) / 50)
        return job["result"]


def id_in(url: str) -> int:
    """Of the thing that a page is about."""
    return next(int(part) for part in url.split("/") if part.isdecimal())
