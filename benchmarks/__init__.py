"""`./run bench NAME --data DIR`. Each benchmark is a module with `measure(data)`."""

import argparse
import json
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from incidentweave.errors import InputError

NAMES = [
    "annotate",
    "threading",
    "clustering",
    "site",
    "reader",
    "storyline",
    "sampler",
    "study",
    "import",
]
Figures = dict[str, float | None]


def run_benchmark(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="./run bench")
    parser.add_argument("name", choices=NAMES)
    parser.add_argument("--data", required=True, type=Path, help="see docs/benchmarks.md")
    parser.add_argument("--json", action="store_true", help="print one flat JSON object")
    arguments = parser.parse_args(argv)
    try:
        figures: Figures = import_module(f"benchmarks.{arguments.name}").measure(arguments.data)
    except InputError as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 1
    rounded = {key: value and round(value, 4) for key, value in figures.items()}
    lines = (f"{key:<44}{value}" for key, value in rounded.items())
    print(json.dumps(rounded) if arguments.json else "\n".join(lines))
    return 0
