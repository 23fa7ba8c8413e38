"""Every file command, as a process and as the same calls in a process that is already warm."""

import compileall
import io
import os
import subprocess
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from threadpoolctl import threadpool_limits

import incidentweave
from benchmarks import Figures
from benchmarks.commands_tasks import Arguments, tasks_in
from benchmarks.meters import seconds_of
from incidentweave.commands import COMMANDS, run_command
from tools.live_site import MANAGE

# Timed with an empty cache of compiled code. Between them, they use all of that code.
FIRST_RUNS = [
    "thread_weave", "thread_baseline", "thread_three_stage", "thread_relation_global",
    "storyline_weave", "storyline_mea_opt", "storyline_lda_lexrank", "score_storyline",
]  # fmt: skip


def measure(data: Path) -> Figures:
    compileall.compile_dir(Path(incidentweave.__file__).parent, quiet=1)  # as an install does
    # One BLAS thread is what a command sets for itself.
    with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
        small, large = (tasks_in(data, Path(folder, size), size) for size in ("small", "large"))
        figures: Figures = {
            "help_s": seconds_of(_as_process, ["--help"]),
            "slowest_command_help_s": max(seconds_of(_as_process, [c, "--help"]) for c in COMMANDS),
        }
        for name, arguments in small.items():
            _in_this_process(arguments)
            for size, own in ("small", arguments), ("large", large[name]):
                figures[f"{name}_{size}_library_s"] = seconds_of(_in_this_process, own)
                figures[f"{name}_{size}_command_s"] = seconds_of(_as_process, own)
        for name in FIRST_RUNS:
            empty_cache = {"NUMBA_CACHE_DIR": f"{folder}/{name}"}
            figures[f"{name}_first_run_s"] = seconds_of(_as_process, small[name], empty_cache)
    return figures


def _as_process(arguments: Arguments, settings: dict[str, str] | None = None) -> None:
    environment = os.environ | (settings or {})
    command = [*MANAGE, *map(str, arguments)]
    subprocess.run(command, env=environment, capture_output=True, check=True)


def _in_this_process(arguments: Arguments) -> None:
    name, *rest = map(str, arguments)
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as complaint:
        status = run_command(name, rest)
    if status:
        raise RuntimeError(complaint.getvalue())
