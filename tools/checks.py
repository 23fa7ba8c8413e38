"""`./run test`: every check, or with arguments, pytest alone."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from tools.chromium import install_chromium

ROOT = Path(__file__).resolve().parent.parent
CHECKS = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"], ["pytest"]]


def run_checks(arguments: Sequence[str]) -> int:
    install_chromium()
    failed = []
    with tempfile.TemporaryDirectory() as scratch:
        # mypy loads the settings, which must not touch the user's own data folder.
        environment = os.environ | {"INCIDENTWEAVE_DATA": scratch, "PYTHONPATH": str(ROOT)}
        for name, *options in [["pytest", *arguments]] if arguments else CHECKS:
            print(f"\n$ {name}", *options, flush=True)
            program = Path(sys.executable).with_name(name)
            if subprocess.run([program, *options], cwd=ROOT, env=environment).returncode:
                failed.append(name)
    if failed:
        print(f"\nFailed: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0
