"""A real PostgreSQL of our own, on a free loopback port, for tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg

from tools.debian import install_if_root

# PostgreSQL refuses to run as root.
_USER = "nobody" if os.geteuid() == 0 else None


class PostgreSQL:
    def __init__(self, *, is_durable: bool = True, parent: Path | None = None) -> None:
        self._is_durable, self._parent = is_durable, parent

    def __enter__(self) -> "PostgreSQL":
        self._programs = _find_programs()
        self.folder = Path(tempfile.mkdtemp(prefix="postgresql-", dir=self._parent))
        if _USER:
            shutil.chown(self.folder, _USER)
        self.port = free_port()
        self._password = uuid.uuid4().hex
        (self.folder / "password").write_text(self._password)
        self._run(
            *("initdb", "-D", "data", "-U", "weave", "--pwfile", "password", "--no-sync"),
            *("--auth", "scram-sha-256", "--encoding", "UTF8", "--locale", "C"),
        )
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        if (self.folder / "data/postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self.folder)

    def start(self) -> None:
        options = f"-h 127.0.0.1 -p {self.port} -k ''" + ("" if self._is_durable else " -F")
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options)

    def crash(self) -> None:
        """Stop with no checkpoint, as a power cut does."""
        self._run("pg_ctl", "stop", "-D", "data", "-m", "immediate")

    @property
    def url(self) -> str:
        return f"postgresql://weave:{self._password}@127.0.0.1:{self.port}/postgres"

    def _run(self, program: str, *arguments: str) -> None:
        command = [str(self._programs / program), *arguments]
        subprocess.run(command, cwd=self.folder, user=_USER, stdout=subprocess.DEVNULL, check=True)


def new_database(url: str) -> str:
    """The URL of an empty database on the same server."""
    name = f"site_{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
    return f"{url.rpartition('/')[0]}/{name}"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _find_programs() -> Path:
    def find() -> list[Path]:
        on_path = shutil.which("initdb")
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        return [Path(on_path)] if on_path else debian

    if not find() and not install_if_root("postgresql"):
        raise SystemExit("Install PostgreSQL, and put the folder with its initdb on the PATH.")
    return find()[-1].parent
