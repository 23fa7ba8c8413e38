"""`./run test`: every check, or with arguments, pytest alone."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from tools.chromium import install_chromium
from tools.live_site import plain_environment
from tools.postgresql import PostgreSQL

ROOT = Path(__file__).resolve().parent.parent
_LINTERS = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]
_IN_PARALLEL = ["--numprocesses", str(min(os.cpu_count() or 1, 4)), "--dist", "worksteal"]
_ON_POSTGRESQL = "--postgresql"


def run_checks(arguments: Sequence[str]) -> int:
    install_chromium()
    options = [each for each in arguments if each != _ON_POSTGRESQL]
    checks = [["pytest", *options]] if arguments else [*_LINTERS, ["pytest", *_IN_PARALLEL]]
    failed = []
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        # mypy loads the settings, which must not touch the user's own data.
        environment = plain_environment() | {"INCIDENTWEAVE_DATA": scratch, "PYTHONPATH": str(ROOT)}
        if _ON_POSTGRESQL in arguments:
            server = stack.enter_context(PostgreSQL(is_durable=False))
            environment["TEST_DATABASE_URL"] = server.url
            if not options:  # The library's tests use no database.
                checks = [["pytest", *_IN_PARALLEL, "--ignore", "tests/incidentweave"]]
        for name, *given in checks:
            print(f"\n$ {name}", *given, flush=True)
            program = Path(sys.executable).with_name(name)
            if subprocess.run([program, *given], cwd=ROOT, env=environment).returncode:
                failed.append(name)
    if failed:
        print(f"\nFailed: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0
