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
    "pages",
    "reader",
    "storyline",
    "sampler",
    "study",
    "import",
    "load",
    "commands",
    "workers",
]
Figures = dict[str, float | None]


def run_benchmark(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="./run bench")
    parser.add_argument("name", choices=NAMES)
    parser.add_argument("--data", required=True, type=Path, help="see docs/benchmarks.md")
    parser.add_argument("--json", action="store_true", help="print one flat JSON object")
    parser.add_argument("--postgresql", action="store_true", help="`load`: on PostgreSQL too")
    arguments = parser.parse_args(argv)
    benchmark = import_module(f"benchmarks.{arguments.name}")
    if arguments.postgresql and not hasattr(benchmark, "measure_on_postgresql"):
        parser.error(f"{arguments.name} does not take --postgresql")
    try:
        figures: Figures = benchmark.measure(arguments.data)
        if arguments.postgresql:
            more = benchmark.measure_on_postgresql(arguments.data)
            figures |= {f"postgresql_{key}": value for key, value in more.items()}
    except InputError as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 1
    rounded = {key: value and round(value, 4) for key, value in figures.items()}
    lines = (f"{key:<44}{value}" for key, value in rounded.items())
    print(json.dumps(rounded) if arguments.json else "\n".join(lines))
    return 0
