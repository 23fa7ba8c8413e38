#!/usr/bin/env python
"""The checkout's entry point: the installed commands, and `test`, `bench` and `rebuild`."""

import sys

if __name__ == "__main__":
    match sys.argv[1:]:
        case ["test", *arguments]:
            from tools.checks import run_checks

            sys.exit(run_checks(arguments))
        case ["bench", *arguments]:
            from benchmarks import run_benchmark

            sys.exit(run_benchmark(arguments))
        case ["rebuild", *arguments]:
            from benchmarks import shipped, storyline_folds

            sys.exit(shipped.rebuild(arguments) or storyline_folds.rebuild(arguments))
        case _:
            from incidentweave_site.cli import main

            sys.exit(main())
