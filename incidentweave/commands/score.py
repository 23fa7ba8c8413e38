import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import get_args

from msgspec.structs import asdict

from incidentweave.errors import InputError, located_in
from incidentweave.formats.collection_json import read_collection
from incidentweave.formats.network_json import read_network
from incidentweave.incidents.systems import SEEN_IN_TRAINING
from incidentweave.measures.comparison import MEASURES_BY_KEY, Comparison, compare, format_score
from incidentweave.measures.network_scores import Level


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD", type=Path, help="a collection file with gold")
    parser.add_argument("network", metavar="NETWORK", type=Path, help="a network file")
    parser.add_argument("--level", choices=get_args(Level), default="incident")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(arguments: Namespace) -> None:
    collection = read_collection(arguments.gold)
    if collection.gold is None:
        raise InputError(f"{arguments.gold}: the collection has no gold to score against")
    network = read_network(arguments.network)
    references = collection.references()
    is_foreign = network.collection not in ("", collection.name)
    note = f" (made for {network.collection!r}, not {collection.name!r})" if is_foreign else ""
    with located_in(f"{arguments.network}{note}"):
        network.check(set(references))
    comparison = compare(collection.gold, network, references, arguments.level)
    if network.parameters.get(SEEN_IN_TRAINING):
        print("Note: the model was trained on some of these articles.", file=sys.stderr)
    print(json.dumps(asdict(comparison.scores)) if arguments.json else _table(comparison))


def _table(comparison: Comparison) -> str:
    rows = [["", "network", "one cluster", "per document"]]
    for measure in MEASURES_BY_KEY.values():
        rows.append([measure.name, *map(format_score, comparison.row(measure))])
    return "\n".join("{:<22}{:>8}{:>14}{:>14}".format(*row) for row in rows)
