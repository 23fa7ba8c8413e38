"""A real `serve` process on a free loopback port, with a client for it."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import requests

MANAGE = (sys.executable, str(Path(__file__).resolve().parent.parent / "manage.py"))
PASSWORD = "harbour lanterns at dusk"
PATIENCE_SECONDS = 120


class LiveSite:
    def __init__(self, folder: Path, command: Sequence[str] = MANAGE) -> None:
        self.folder = folder
        self.command = command
        self.log = folder / "serve.log"
        self.url = "http://127.0.0.1:0"

    def __enter__(self) -> "LiveSite":
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def start(self) -> None:
        """Return once the site answers. A second start takes the same port."""
        self.folder.mkdir(exist_ok=True)
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--no-browser", "--port", self.url.rpartition(":")[2]],
                env=environment | {"INCIDENTWEAVE_DATA": str(self.folder / "data")},
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := re.search(r"is at (http://\S+)/ ", self.log.read_text())):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"The site did not start:\n{self.log.read_text()}")
            time.sleep(0.01)
        self.url = found[1]
        Visitor(self).get("/healthz")

    def stop(self) -> int:
        self.process.terminate()
        return self.process.wait(PATIENCE_SECONDS)

    def crash(self) -> None:
        """End it with no chance to finish a request."""
        self.process.kill()
        self.process.wait(PATIENCE_SECONDS)

    @property
    def set_up_link(self) -> str:
        return re.findall(r"http://\S+/set-up/\S+", self.log.read_text())[0]


class Visitor:
    """Keeps cookies, as a browser does, and uses them for pages and the API alike."""

    def __init__(self, site: LiveSite) -> None:
        self.site = site
        self.session = requests.Session()
        self.session.trust_env = False  # no proxy

    def join(self, link: str, username: str) -> None:
        path = link.removeprefix(self.site.url)
        self.get(path)
        form = {"username": username, "password1": PASSWORD, "password2": PASSWORD}
        self._send("POST", path, data=form)

    def browser_cookies(self) -> list[Any]:
        """As Playwright takes them, to go on in a browser with the same sign-in."""
        url = self.site.url
        return [{"name": c.name, "value": c.value or "", "url": url} for c in self.session.cookies]

    def get(self, path: str) -> bytes:
        return self._send("GET", path).content

    def api(self, path: str, body: Mapping[str, Any] | None = None) -> Any:
        return self._send("GET" if body is None else "POST", f"/api/{path}", json=body).json()

    def delete(self, path: str) -> None:
        self._send("DELETE", f"/api/{path}")

    def upload(self, project_id: int, name: str, content: bytes) -> Any:
        path = f"/api/projects/{project_id}/imports/"
        return self._send("POST", path, files={"files": (name, content)}).json()

    def wait_for(self, job_id: int, states: Sequence[str] = ("done", "failed", "cancelled")) -> Any:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while (job := self.api(f"jobs/{job_id}/"))["state"] not in states:
            if time.monotonic() > deadline:
                raise TimeoutError(job)
            time.sleep(0.03)
        return job

    def _send(self, method: str, path: str, **content: Any) -> requests.Response:
        headers = {"X-CSRFToken": self.session.cookies.get("incidentweave_csrf") or ""}
        response = self.session.request(
            method, self.site.url + path, headers=headers, timeout=PATIENCE_SECONDS, **content
        )
        response.raise_for_status()
        return response
