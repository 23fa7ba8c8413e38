import os
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.examples import collection_bytes
from tests.faults.team import Team
from tools.live_site import LiveSite
from tools.postgresql import PostgreSQL


@pytest.fixture
def team(site):
    return Team(site)


@pytest.fixture
def team_without_worker(tmp_path):
    """Its sample run has been cancelled, so no job is waiting."""
    with LiveSite(tmp_path / "site", options=["--no-worker"]) as site:
        team = Team(site, waits=False)
        team.owner.api("jobs/2/cancel/", {})
        yield team


@pytest.fixture
def server():
    """The URL of the tests' PostgreSQL."""
    return os.environ.get("TEST_DATABASE_URL") or pytest.skip("needs `./run test --postgresql`")


@pytest.fixture
def own_server(server):
    """One that this test may crash."""
    with PostgreSQL() as running:
        yield running


@pytest.fixture
def small_disk(request):
    folder = Path(tempfile.mkdtemp())  # PostgreSQL's user may not enter pytest's folders.
    request.addfinalizer(folder.rmdir)
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=120m", "tmpfs", folder]).returncode:
        pytest.skip("needs the right to mount a small disk")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.fixture(scope="session")
def large_file():
    """Its import and its run each take some seconds."""
    texts = [f"Rebels raided town{n % 400} and killed {n % 9} people." for n in range(15_000)]
    documents = [{"id": f"d{n}", "passages": texts[n : n + 10]} for n in range(0, len(texts), 10)]
    return collection_bytes(name="large", documents=documents, gold=None)
