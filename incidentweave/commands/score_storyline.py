import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from incidentweave.commands.options import add_stop_words, stop_words_in
from incidentweave.errors import InputError
from incidentweave.formats.collection_json import read_collection
from incidentweave.formats.storyline_json import read_storyline


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("collection", metavar="COLLECTION", type=Path, help="with timelines")
    parser.add_argument("storyline", metavar="STORYLINE", type=Path)
    parser.add_argument(
        "--timeline", metavar="NAME", help="the one to score against (default: all)"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    add_stop_words(parser)


def run(arguments: Namespace) -> None:
    from incidentweave.measures.storyline_scores import MEASURES, all_scores, mean_f1

    stop_words = stop_words_in(arguments.stop_words)
    storyline = read_storyline(arguments.storyline)
    timelines = [each for each in read_collection(arguments.collection).timelines if each.by_date()]
    if not timelines:
        raise InputError(f"{arguments.collection}: the collection has no timelines")
    references = [each for each in timelines if arguments.timeline in (None, each.name)]
    if not references:
        names = ", ".join(repr(each.name) for each in timelines)
        raise InputError(f"there is no timeline called {arguments.timeline!r}; choose from {names}")
    scores = mean_f1([all_scores(storyline, each, stop_words) for each in references])
    lines = (f"{name:<11}{scores[key]:.3f}  {about}" for key, (name, about) in MEASURES.items())
    print(json.dumps(scores) if arguments.json else "\n".join(lines))
