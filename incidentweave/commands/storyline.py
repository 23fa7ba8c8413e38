import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from datetime import date
from pathlib import Path

from incidentweave.commands.options import add_system
from incidentweave.commands.terminal import progress_bar, refuse_to_overwrite
from incidentweave.errors import located_in
from incidentweave.formats.collection_json import read_collection
from incidentweave.formats.storyline_json import save_storyline
from incidentweave.storylines.limits import Budget, Span
from incidentweave.storylines.systems import DEFAULT_SYSTEM, SYSTEMS, find_system, write_storyline
from incidentweave.text.phrasing import counted


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument("--out", metavar="OUT.json", required=True, type=Path)
    add_system(parser, SYSTEMS, DEFAULT_SYSTEM)
    parser.add_argument("--dates", metavar="L", type=int, help="the most dates")
    parser.add_argument("--per-date", metavar="K", type=int, help="the most sentences for a date")
    parser.add_argument("--words", metavar="N", type=int, help="the most words")
    for option, name, which in ("--from", "start", "first"), ("--to", "end", "last"):
        about = f"the {which} day to read and to write about"
        parser.add_argument(option, dest=name, metavar="DATE", type=_day, help=about)


def run(arguments: Namespace) -> None:
    parameters = dict(arguments.set)
    find_system(arguments.system).parse(parameters)
    budget = Budget(arguments.dates, arguments.per_date, arguments.words)
    span = Span(arguments.start, arguments.end)
    collection = read_collection(arguments.file)
    refuse_to_overwrite(arguments.out, [arguments.file])
    with progress_bar() as progress, located_in(arguments.file):
        storyline = write_storyline(
            collection,
            arguments.system,
            budget=budget,
            span=span,
            parameters=parameters,
            seed=arguments.seed,
            progress=progress,
        )
    save_storyline(storyline, arguments.out)
    for notice in storyline.notices:
        print(notice, file=sys.stderr)
    dates, words = len(storyline.by_date()), storyline.word_count()
    print(f"{arguments.out}: {counted(dates, 'date')}, {counted(words, 'word')}")


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a day; write it like 2013-07-21") from None
