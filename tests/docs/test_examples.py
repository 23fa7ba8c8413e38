"""Every example in the manual is run as it is printed, page by page, in a scratch checkout."""

import json
import re
import shlex
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest

from incidentweave.formats.collection_json import read_collection
from incidentweave.formats.network_json import read_network
from tests.docs.manual import PAGES, page
from tools.checks import ROOT
from tools.live_site import MANAGE, PATIENCE_SECONDS, Visitor, plain_environment

# Their commands need a server of their own, or the corpora.
NOT_RUN = {"docs/deploying.md", "docs/performance.md"}
CHECKED = [each for each in PAGES if each.name not in NOT_RUN]
DEFAULT_ADDRESS = "http://127.0.0.1:8000"
CODE, DATA = {"sh", "python"}, {"json", "csv", "text"}
BASH = ["bash", "-euo", "pipefail", "-c"]
PATIENT_CURL = (Path(__file__).parent / "patient_curl.sh").read_text()


def code_of(source):
    return [block for block in source.blocks() if block.language in CODE and not block.is_exempt]


def outputs_of(source):
    """A text block just below a block of code shows what that prints."""
    return [
        block.text
        for above, block in pairwise(source.blocks())
        if block.language == "text"
        and above in code_of(source)
        and block.line == above.line + above.text.count("\n") + 3
    ]


def save_files(source, folder):
    for block in source.blocks():
        if block.file_name and block.language in DATA:
            (folder / block.file_name).write_text(block.text)


@pytest.fixture
def checkout(tmp_path):
    """What the examples use of a checkout, with the files that Formats prints."""
    folder = tmp_path / "checkout"
    (folder / "exchange").mkdir(parents=True)
    (folder / "exchange/sample").symlink_to(ROOT / "exchange/sample")
    # The real script would install first.
    (folder / "run").write_text(f'#!/bin/sh\nexec {shlex.join(MANAGE)} "$@"\n')
    (folder / "run").chmod(0o755)
    save_files(page("docs/formats.md"), folder)
    return folder


def run(command, folder, **settings):
    environment = plain_environment()
    environment |= {"INCIDENTWEAVE_DATA": str(folder / "data"), "PYTHONPATH": str(ROOT)}
    environment["OMP_NUM_THREADS"] = "1"  # on inputs this small, more threads only spin
    done = subprocess.run(
        command,
        cwd=folder,
        env=environment | settings,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=5 * PATIENCE_SECONDS,
    )
    assert done.returncode == 0, f"{done.stdout[-2000:]}\n{done.stderr}"
    return done.stdout


def run_against(site, script, folder):
    visitor = Visitor(site)
    visitor.join(site.set_up_link, "first")
    token = visitor.api("tokens/", {"name": "manual"})["secret"]
    script = PATIENT_CURL + script.replace(DEFAULT_ADDRESS, site.url)
    return run([*BASH, script], folder, TOKEN=token, SITE=site.url)


@pytest.mark.parametrize("source", list(filter(code_of, CHECKED)), ids=lambda each: each.name)
def test_the_examples_run_and_print_what_is_shown(source, checkout, request):
    save_files(source, checkout)
    shell, python = (
        "".join(block.text for block in code_of(source) if block.language == language)
        for language in ("sh", "python")
    )
    if DEFAULT_ADDRESS in shell:
        printed = run_against(request.getfixturevalue("site"), shell, checkout)
    else:
        printed = run([*BASH, shell], checkout)
    printed += run([sys.executable, "-c", python], checkout)
    assert [each for each in outputs_of(source) if each not in printed] == []


@pytest.mark.parametrize("source", CHECKED, ids=lambda each: each.name)
def test_no_block_escapes_without_a_reason(source):
    for block in source.blocks():
        if block.is_exempt or block.language in CODE:
            continue
        where = f"line {block.line}: mark it sh or python, or give <!-- not run: REASON -->"
        assert block.language in DATA, where
        assert not re.search(r"^\s*(\$ |\./run|incidentweave |curl |pip )", block.text, re.M), where
        if block.language == "json":
            json.loads(block.text)


def test_a_failing_example_fails_the_test(site, checkout):
    with pytest.raises(AssertionError, match="404"):
        script = (
            f'curl -H "Authorization: Bearer $TOKEN" {DEFAULT_ADDRESS}/api/jobs/99/ | cat; true'
        )
        run_against(site, script, checkout)


def test_the_example_network_fits_the_example_collection(checkout):
    collection = read_collection(checkout / "port-riots.json")
    network = read_network(checkout / "network.json")
    network.check(collection.references())
    assert network.collection == collection.name
