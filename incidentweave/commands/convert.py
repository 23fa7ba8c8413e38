from argparse import ArgumentParser, Namespace
from pathlib import Path

from msgspec.structs import replace

from incidentweave.commands.terminal import progress_bar, refuse_to_overwrite
from incidentweave.formats.collection_json import read_collection, write_collection
from incidentweave.merging import merge_collections


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path)
    parser.add_argument("--out", required=True, type=Path, help="gzipped if it ends in .gz")
    parser.add_argument("--name", help="the collection's name; several files take that of --out")


def run(arguments: Namespace) -> None:
    collections = []
    with progress_bar() as progress:
        for number, path in enumerate(arguments.files):
            progress(number / len(arguments.files), f"Reading {path.name}")
            collections.append(read_collection(path))
    refuse_to_overwrite(arguments.out, arguments.files)
    if len(collections) == 1:
        result = replace(collections[0], name=arguments.name or collections[0].name)
    else:
        name = arguments.name or Path(arguments.out.name.removesuffix(".gz")).stem
        result = merge_collections(collections, name=name)
    result.check()
    write_collection(result, arguments.out)
