from argparse import ArgumentParser, Namespace
from pathlib import Path

from incidentweave.commands.terminal import check_folder, progress_bar
from incidentweave.experiments.options import OBJECTIVES, Plan
from incidentweave.formats.collection_json import read_collection
from incidentweave.formats.json_file import write_bytes
from incidentweave.formats.table_files import as_text, table_files
from incidentweave.incidents.systems import SYSTEMS


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path, help="collections with gold")
    parser.add_argument("--out", metavar="DIR", type=Path, help="write CSV and LaTeX here too")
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

    if arguments.out:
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
    print("\n".join(map(as_text, tables)), end="")
    if arguments.out:
        for name, content in table_files(tables).items():
            write_bytes(arguments.out / name, content.encode())
