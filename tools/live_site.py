"""A real `serve` process on a free loopback port, with a client for it."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import requests

from tools.postgresql import new_database

MANAGE = (sys.executable, str(Path(__file__).resolve().parent.parent / "manage.py"))
PASSWORD = "harbour lanterns at dusk"
PATIENCE_SECONDS = 120


def plain_environment() -> dict[str, str]:
    """Without the settings that would lead to the user's own installation."""
    own = "INCIDENTWEAVE_", "DATABASE_URL", "PYTHONPATH", "DJANGO_SETTINGS_MODULE"
    return {name: value for name, value in os.environ.items() if not name.startswith(own)}


class LiveSite:
    """Under `./run test --postgresql`, it gets a new database there, unless `settings` name one."""

    def __init__(
        self,
        folder: Path,
        command: Sequence[str] = MANAGE,
        *,
        options: Sequence[str] = (),
        **settings: str,
    ) -> None:
        self.folder, self.command, self.options = folder, command, options
        self.log = folder / "serve.log"
        self.url = "http://127.0.0.1:0"
        if "DATABASE_URL" not in settings and (server := os.environ.get("TEST_DATABASE_URL")):
            settings["DATABASE_URL"] = new_database(server)
        self.settings = {"INCIDENTWEAVE_DATA": str(folder / "data"), "DATABASE_URL": ""} | settings
        folder.mkdir(exist_ok=True)

    def __enter__(self) -> "LiveSite":
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()

    def start(self) -> None:
        """Return once the site answers. A second start takes the same port."""
        port = self.url.rpartition(":")[2]
        self.process = self.spawn(self.log, "serve", "--no-browser", "--port", port, *self.options)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := re.search(r"is at (http://\S+)/ ", self.log.read_text())):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"The site did not start:\n{self.log.read_text()}")
            time.sleep(0.01)
        self.url = found[1]
        Visitor(self).get("/healthz")

    def spawn(self, log: Path, *arguments: str, **settings: str) -> subprocess.Popen[bytes]:
        """Start a command on this installation."""
        environment = plain_environment() | self.settings | settings
        with log.open("w") as output:
            return subprocess.Popen(
                [*self.command, *arguments],
                env=environment,
                cwd=self.folder,
                stdout=output,
                stderr=output,
            )

    def run(self, *arguments: str, **settings: str) -> tuple[int, str]:
        """A command's status, and all that it printed."""
        log = self.folder / "command.log"
        return self.spawn(log, *arguments, **settings).wait(PATIENCE_SECONDS), log.read_text()

    @contextmanager
    def worker(self) -> Iterator[subprocess.Popen[bytes]]:
        """One more. On PostgreSQL it has a folder of its own, as on another machine."""
        folder = Path(tempfile.mkdtemp(prefix="worker-", dir=self.folder))
        apart = {"INCIDENTWEAVE_DATA": str(folder)} if self.settings["DATABASE_URL"] else {}
        process = self.spawn(folder / "log", "worker", **apart)
        try:
            yield process
        finally:
            process.kill()
            process.wait()

    def stop(self) -> int:
        self.process.terminate()
        return self.process.wait(PATIENCE_SECONDS)

    def crash(self) -> None:
        """End it with no chance to finish a request."""
        self.process.kill()
        self.process.wait(PATIENCE_SECONDS)

    @property
    def set_up_link(self) -> str:
        return re.findall(r"https?://\S+/set-up/\S+", self.log.read_text())[0]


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
        self.send("POST", path, data=form)

    def sign_in(self, username: str) -> None:
        self.get("/sign-in/")
        self.send("POST", "/sign-in/", data={"username": username, "password": PASSWORD})

    def invite(self, project_id: int, role: str, username: str) -> "Visitor":
        newcomer = Visitor(self.site)
        newcomer.join(
            self.api(f"projects/{project_id}/invitations/", {"role": role})["link"], username
        )
        return newcomer

    def browser_cookies(self) -> list[Any]:
        """As Playwright takes them, to go on in a browser with the same sign-in."""
        url = self.site.url
        return [{"name": c.name, "value": c.value or "", "url": url} for c in self.session.cookies]

    def get(self, path: str) -> bytes:
        return self.send("GET", path).content

    def api(self, path: str, body: Mapping[str, Any] | None = None, method: str = "POST") -> Any:
        reply = self.send("GET" if body is None else method, f"/api/{path}", json=body)
        return reply.json() if reply.content else None

    def every(self, path: str, **filters: str) -> list[Any]:
        """All the pages of a list."""
        pages: list[Any] = []
        while not pages or pages[-1]["next"]:
            asked = {"page": len(pages) + 1, "page_size": 500, **filters}
            pages.append(self.send("GET", f"/api/{path}", params=asked).json())
        return [each for page in pages for each in page["results"]]

    def delete(self, path: str) -> None:
        self.send("DELETE", f"/api/{path}")

    def upload(self, project_id: int, name: str, content: bytes) -> Any:
        path = f"/api/projects/{project_id}/imports/"
        return self.send("POST", path, files={"files": (name, content)}).json()

    def wait_for(self, job_id: int, states: Sequence[str] = ("done", "failed", "cancelled")) -> Any:
        start = time.monotonic()
        while (job := self.api(f"jobs/{job_id}/"))["state"] not in states:
            if time.monotonic() > start + PATIENCE_SECONDS:
                raise TimeoutError(job)
            time.sleep(0.02 + (time.monotonic() - start) / 100)  # so that asking costs little
        return job

    def send(self, method: str, path: str, **content: Any) -> requests.Response:
        headers = {"X-CSRFToken": self.session.cookies.get("incidentweave_csrf") or ""}
        response = self.session.request(
            method, self.site.url + path, headers=headers, timeout=PATIENCE_SECONDS, **content
        )
        response.raise_for_status()
        return response
