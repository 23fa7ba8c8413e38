from argparse import ArgumentParser, Namespace
from pathlib import Path

from incidentweave.commands.options import add_stop_words, add_tables_folder, stop_words_in
from incidentweave.commands.terminal import check_folder, progress_bar, show_tables
from incidentweave.experiments.storyline_plan import Plan
from incidentweave.formats.collection_json import read_collection
from incidentweave.storylines.systems import SYSTEMS


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path, help="with timelines")
    add_tables_folder(parser)
    parser.add_argument(
        "--system", action="append", choices=list(SYSTEMS), help="may be repeated (default: all)"
    )
    parser.add_argument("--no-sweep", action="store_true", help="run mea-opt at chi = 0.5 only")
    parser.add_argument(
        "--margin", metavar="DAYS", type=int, default=0, help="to read beyond a reference's ends"
    )
    add_stop_words(parser)


def run(arguments: Namespace) -> None:
    from incidentweave.experiments.storylines import compare_systems

    check_folder(arguments.out)
    systems = tuple(arguments.system or Plan().systems)
    plan = Plan(systems, not arguments.no_sweep, arguments.margin, arguments.seed)
    stop_words = stop_words_in(arguments.stop_words)
    collections = [read_collection(path) for path in arguments.files]
    with progress_bar() as progress:
        tables = compare_systems(collections, plan, stop_words, progress)
    show_tables(tables, arguments.out)
