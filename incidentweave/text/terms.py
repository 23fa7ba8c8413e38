"""A passage's terms: its words, less function words, stemmed."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

import Stemmer

# Function words only. Stock lists also drop "fire", "front" and the numbers, which carry news.
STOP_WORDS = frozenset(
    """
    a about above after again against all also am among an and any are as at be because been
    before being below between both but by can could d did do does doing don down during each
    either few for from further had has have having he her here hers herself him himself his how
    however i if in into is it its itself just ll m may me might more most much must my myself
    neither no nor not of off on once only onto or other our ours ourselves out over own re s said
    same say says shall she should since so some such t than that the their theirs them themselves
    then there these they this those though through to too under until up upon ve very was we were
    what when where whether which while who whom whose why will with within without would yet you
    your yours yourself
    """.split()  # noqa: SIM905
)

# Chinese and Japanese are written without spaces, so each of their characters is a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
# \w leaves out the vowel signs of Indic and South-East Asian scripts.
_VOWEL_SIGNS = "\u0900-\u0963\u0981-\u0eff"
_WORD = re.compile(rf"(?:[^\W_{_UNSPACED}]+|[{_VOWEL_SIGNS}])+|[{_UNSPACED}]")


def words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def terms_of(texts: Iterable[str]) -> Iterator[list[str]]:
    stemmer = Stemmer.Stemmer("english", 100_000)  # one for each call: it is not thread-safe
    for text in texts:
        yield stemmer.stemWords([word for word in words(text) if word not in STOP_WORDS])
