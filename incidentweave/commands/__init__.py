"""Commands that work on files, and need no database, account or server."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from incidentweave.errors import InputError

# Each is a module here, with add_arguments(parser) and run(arguments).
COMMANDS = {
    "convert": "Write news exports, or collection files, as one collection file.",
    "agreement": "Measure agreement between annotators, from a CSV of labels.",
    "thread": "Build a network of incidents for each collection file.",
    "score": "Score a network against a collection's gold.",
    "experiment": "Tune and compare systems on collections with gold, as in the paper.",
    "train": "Train weave on collections with gold.",
    "storyline": "Write a dated storyline from a collection file.",
    "score-storyline": "Score a storyline against a collection's timelines.",
    "compare-storylines": "Compare storyline systems on collections with timelines.",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def run_command(name: str, argv: Sequence[str]) -> int:
    """Run one command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # A pipe on Windows cannot take every name.
        sys.stdout.reconfigure(errors="backslashreplace")
    command = import_module(f"{__name__}.{name.replace('-', '_')}")
    parser = _Parser(prog=f"incidentweave {name}", description=COMMANDS[name])
    command.add_arguments(parser)
    parser.add_argument("--seed", type=int, default=0, help="of any random choice")
    try:
        command.run(parser.parse_args(argv))
    except InputError as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print(f"{parser.prog}: {place}{error.strerror}", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    else:
        return 0
    return 1
