import re
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from incidentweave.collection import Collection
from incidentweave.commands.options import add_system
from incidentweave.commands.terminal import check_folder, progress_bar, refuse_to_overwrite
from incidentweave.errors import InputError, located_in
from incidentweave.formats.collection_json import read_collection
from incidentweave.formats.network_json import write_network
from incidentweave.incidents.systems import (
    DEFAULT_SYSTEM,
    NOTHING_ON_SUBJECT,
    SYSTEMS,
    find_system,
    thread,
)
from incidentweave.progress import part_of
from incidentweave.text.phrasing import counted

_NOT_FOR_FILE_NAMES = re.compile(r"[/\\\x00-\x1f]")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path)
    parser.add_argument("--out", metavar="DIR", required=True, type=Path)
    add_system(parser, SYSTEMS, DEFAULT_SYSTEM)
    parser.add_argument(
        "--given-relevant", action="store_true", help="skip step 1, and thread gold.relevant"
    )
    parser.add_argument("--model", metavar="MODEL.npz", type=Path, help="one that `train` made")


def run(arguments: Namespace) -> None:
    parameters = dict(arguments.set)
    find_system(arguments.system).parse(parameters)
    model = None
    if arguments.model:
        from incidentweave.incidents.weave.model import read_model

        model = read_model(arguments.model)
    tasks = _plan(arguments.files, arguments.out)
    networks = {}
    with progress_bar() as progress:
        for number, (output, (path, collection)) in enumerate(tasks.items()):
            with located_in(path):
                networks[output] = thread(
                    collection,
                    arguments.system,
                    parameters=parameters,
                    given_relevant=arguments.given_relevant,
                    seed=arguments.seed,
                    model=model,
                    progress=part_of(progress, number / len(tasks), (number + 1) / len(tasks)),
                )
    for output, network in networks.items():
        write_network(network, output)
        incidents, links = len(network.incidents), len(network.links or ())
        print(f"{output}: {counted(incidents, 'incident')}, {counted(links, 'link')}")
        if network.label_confidence and not network.relevant:
            print(f"{output}: {NOTHING_ON_SUBJECT}", file=sys.stderr)


def _plan(files: list[Path], folder: Path) -> dict[Path, tuple[Path, Collection]]:
    """Read every file first, so that a bad one stops the command before anything is written."""
    check_folder(folder)
    tasks: dict[Path, tuple[Path, Collection]] = {}
    for path in files:
        collection = read_collection(path)
        output = folder / f"{_NOT_FOR_FILE_NAMES.sub('_', collection.name)}.json"
        if output in tasks:
            raise InputError(f"{path} and {tasks[output][0]} would both be written to {output}")
        refuse_to_overwrite(output, files)
        tasks[output] = path, collection
    return tasks
