from argparse import ArgumentParser, Namespace
from pathlib import Path

from incidentweave.commands.score_storyline import add_stop_words, stop_words_in
from incidentweave.commands.terminal import check_folder, progress_bar
from incidentweave.experiments.storyline_plan import Plan
from incidentweave.formats.collection_json import read_collection
from incidentweave.formats.json_file import write_bytes
from incidentweave.formats.table_files import as_text, table_files
from incidentweave.storylines.systems import SYSTEMS


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path, help="with timelines")
    parser.add_argument("--out", metavar="DIR", type=Path, help="write CSV and LaTeX here too")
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

    if arguments.out:
        check_folder(arguments.out)
    systems = tuple(arguments.system or Plan().systems)
    plan = Plan(systems, not arguments.no_sweep, arguments.margin, arguments.seed)
    stop_words = stop_words_in(arguments.stop_words)
    collections = [read_collection(path) for path in arguments.files]
    with progress_bar() as progress:
        tables = compare_systems(collections, plan, stop_words, progress)
    print("\n".join(map(as_text, tables)), end="")
    if arguments.out:
        for name, content in table_files(tables).items():
            write_bytes(arguments.out / name, content.encode())
