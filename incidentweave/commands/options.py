"""The options that several commands take."""

from argparse import ArgumentParser
from pathlib import Path

from incidentweave.configurable import Catalogue
from incidentweave.errors import located_in
from incidentweave.formats.files import read_bytes
from incidentweave.formats.news.text import decode
from incidentweave.text.terms import STOP_WORDS, words


def add_system(parser: ArgumentParser, systems: Catalogue, default: str) -> None:
    parser.add_argument("--system", default=default, help=f"one of: {', '.join(systems)}")
    parser.add_argument(
        "--set",
        metavar="NAME=VALUE",
        action="append",
        default=[],
        type=lambda setting: setting.partition("=")[::2],
        help="set a parameter",
    )


def add_tables_folder(parser: ArgumentParser) -> None:
    parser.add_argument("--out", metavar="DIR", type=Path, help="write CSV and LaTeX here too")


def add_stop_words(parser: ArgumentParser) -> None:
    about = "words that are not scored (default: English function words)"
    parser.add_argument("--stop-words", metavar="FILE", type=Path, help=about)


def stop_words_in(path: Path | None) -> frozenset[str]:
    if path is None:
        return STOP_WORDS
    with located_in(path):
        text, _ = decode(read_bytes(path))
    # An entry such as "it's" matches no token, and must not take "it" and "s" with it.
    return frozenset(found[0] for each in text.split() if len(found := words(each)) == 1)
