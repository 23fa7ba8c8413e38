from argparse import ArgumentParser, Namespace
from pathlib import Path

from incidentweave.commands.terminal import progress_bar, refuse_to_overwrite
from incidentweave.formats.collection_json import read_collection
from incidentweave.formats.table_files import as_text


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path, help="collections with gold")
    parser.add_argument("--out", metavar="MODEL.npz", required=True, type=Path)


def run(arguments: Namespace) -> None:
    from incidentweave.experiments.team_training import train
    from incidentweave.incidents.weave.model import write_model

    refuse_to_overwrite(arguments.out, arguments.files)
    collections = [read_collection(path) for path in arguments.files]
    with progress_bar() as progress:
        training = train(collections, progress)
    write_model(training.model, arguments.out)
    print(as_text(training.table))
    print(f"{arguments.out}: use it with thread --model")
