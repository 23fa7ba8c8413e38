from argparse import ArgumentParser, Namespace
from pathlib import Path

from incidentweave.commands.options import add_tables_folder
from incidentweave.commands.terminal import check_folder, progress_bar, show_tables
from incidentweave.experiments.options import OBJECTIVES, Plan
from incidentweave.formats.collection_json import read_collection
from incidentweave.incidents.systems import SYSTEMS


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path, help="collections with gold")
    add_tables_folder(parser)
    parser.add_argument(
        "--system",
        action="append",
        choices=list(SYSTEMS),
        help="one to compare with the baseline; may be repeated (default: three-stage)",
    )
    parser.add_argument("--objective", choices=OBJECTIVES, help="tune for this only")
    parser.add_argument("--given-relevant", action="store_true", help="take step 1 from the gold")


def run(arguments: Namespace) -> None:
    from incidentweave.experiments.paper import run_experiment

    check_folder(arguments.out)
    plan = Plan(
        systems=tuple(arguments.system or Plan().systems),
        objectives=(arguments.objective,) if arguments.objective else OBJECTIVES,
        given_relevant=arguments.given_relevant,
        seed=arguments.seed,
    )
    collections = [read_collection(path) for path in arguments.files]
    with progress_bar() as progress:
        tables = run_experiment(collections, plan, progress)
    show_tables(tables, arguments.out)
