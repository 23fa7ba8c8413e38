"""The word lists in data/. `./run rebuild` makes them."""

from functools import cache
from pathlib import Path

from incidentweave.text.terms import stemmer

DATA = Path(__file__).parent.parent / "data"
WORDS_FILE = DATA / "words.tsv"
PLACES_FILE = DATA / "places.tsv"

# The sizes in PLACES_FILE.
TOWN, CITY, REGION = 1, 2, 3


@cache
def ordinary_words() -> dict[str, int]:
    """Words that news writes in lower case, and how many of 100,000 articles use each."""
    return _read(WORDS_FILE)


@cache
def ordinary_stems() -> dict[str, int]:
    """The same counts by stem. Any other stem is most likely part of a name."""
    counts: dict[str, int] = {}
    words = ordinary_words()
    for stem, articles in zip(stemmer().stemWords(words), words.values(), strict=True):
        counts[stem] = max(articles, counts.get(stem, 0))
    return counts


@cache
def verb_stems() -> frozenset[str]:
    """The stems whose form in -ed is common, beside their other forms."""
    past = {word: articles for word, articles in ordinary_words().items() if word.endswith("ed")}
    stems = zip(stemmer().stemWords(past), past.values(), strict=True)
    return frozenset(stem for stem, articles in stems if articles > ordinary_stems()[stem] / 4)


@cache
def known_places() -> dict[str, int]:
    """Case-folded place names, and the size of the largest place that has each."""
    return _read(PLACES_FILE)


def _read(path: Path) -> dict[str, int]:
    rows = (line.split("\t") for line in path.read_text("utf-8").splitlines() if line[0] != "#")
    return {name: int(number) for name, number in rows}
