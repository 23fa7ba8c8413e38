import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from msgspec.structs import replace

from incidentweave.commands.terminal import progress_bar, refuse_to_overwrite
from incidentweave.errors import InputError
from incidentweave.formats.collection_json import write_collection
from incidentweave.formats.news.found import DATE_ORDERS, NO_COLUMN, PARTS, Choices
from incidentweave.formats.news.gathering import gather
from incidentweave.formats.news.packages import files_at
from incidentweave.formats.news.text import ENCODINGS, OTHER_ENCODINGS
from incidentweave.merging import merge_collections
from incidentweave.text.near_copies import find_near_copies
from incidentweave.text.phrasing import counted


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path, help="or a folder or zip")
    parser.add_argument("--out", required=True, type=Path, help="gzipped if it ends in .gz")
    parser.add_argument("--name", help="the collection's name; several files take that of --out")
    for part in PARTS:
        parser.add_argument(
            f"--{part}-column", metavar="HEADING", help=f"in a table; {NO_COLUMN} for none"
        )
    parser.add_argument("--date-order", choices=DATE_ORDERS, help="for dates such as 01/02/2024")
    parser.add_argument("--encoding", choices=ENCODINGS + OTHER_ENCODINGS, metavar="NAME")


def run(arguments: Namespace) -> None:
    choices = Choices(
        columns={part: name for part in PARTS if (name := getattr(arguments, f"{part}_column"))},
        date_order=arguments.date_order,
        encoding=arguments.encoding or "",
    )
    with progress_bar() as progress:
        files = (file for path in arguments.files for file in files_at(path))
        gathered = gather(files, choices, progress)
    gathered.require_no_problem()
    _protect_inputs(arguments.out, arguments.files)
    out_name = Path(arguments.out.name.removesuffix(".gz")).stem
    if len(parts := gathered.collections) > 1:
        result = merge_collections(parts, name=arguments.name or out_name)
    else:
        own_name = parts[0].name if len(arguments.files) == 1 else out_name
        result = replace(parts[0], name=arguments.name or own_name)
    result.check()
    write_collection(result, arguments.out)
    for warning in gathered.warnings:
        print(f"warning: {warning}", file=sys.stderr)
    news = gathered.news.documents if gathered.news else ()
    if copies := find_near_copies(each.passages for each in news):
        pairs = (f"{news[a].id} of {news[b].id}" for a, b in list(copies.items())[:5])
        kept = counted(len(copies), "near-duplicate")
        print(f"warning: kept {kept}, such as {', '.join(pairs)}", file=sys.stderr)


def _protect_inputs(out: Path, inputs: list[Path]) -> None:
    refuse_to_overwrite(out, inputs)
    if out.exists() and any(out.resolve().is_relative_to(path.resolve()) for path in inputs):
        raise InputError(f"{out}: this is in an input folder; choose another --out")
