import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from incidentweave.errors import InputError, located_in
from incidentweave.formats.collection_json import read_collection
from incidentweave.formats.json_file import read_bytes
from incidentweave.formats.storyline_json import read_storyline
from incidentweave.text.terms import STOP_WORDS, words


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


def add_stop_words(parser: ArgumentParser) -> None:
    about = "words that are not scored (default: English function words)"
    parser.add_argument("--stop-words", metavar="FILE", type=Path, help=about)


def stop_words_in(path: Path | None) -> frozenset[str]:
    if path is None:
        return STOP_WORDS
    with located_in(path):
        try:
            text = read_bytes(path).decode("utf-8-sig")
        except UnicodeDecodeError:
            raise InputError("it is not UTF-8 text") from None
    # An entry such as "it's" matches no token, and must not take "it" and "s" with it.
    return frozenset(found[0] for each in text.split() if len(found := words(each)) == 1)
