import json
import subprocess
import sys
import sysconfig
from pathlib import Path

from tests.examples import collection_bytes
from tools.checks import ROOT
from tools.live_site import LiveSite, Visitor


def test_the_wheel_works_outside_the_checkout(tmp_path):
    def run(*command):
        return subprocess.run(command, check=True, cwd=tmp_path, stdout=subprocess.PIPE, text=True)

    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT)
    run(sys.executable, "-m", "venv", "--without-pip", "venv")
    python, command = tmp_path / "venv/bin/python", tmp_path / "venv/bin/incidentweave"
    [wheel] = tmp_path.glob("*.whl")
    run(
        sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", "--no-index", wheel
    )
    # Borrow the dependencies, so that this needs no network.
    packages = run(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))").stdout
    Path(packages.strip(), "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    (tmp_path / "in.json").write_bytes(collection_bytes())
    run(command, "thread", "in.json", "--out", "out")
    assert json.loads((tmp_path / "out/mill-town.json").read_text())["incidents"]

    with LiveSite(tmp_path / "site", [command]) as site:
        owner = Visitor(site)
        owner.join(site.set_up_link, "owner")
        network = owner.wait_for(2)["result"]["network"]
        assert b"The story in brief" in owner.get(f"/networks/{network}/")
        assert b"--paper" in owner.get("/static/css/base.css")
