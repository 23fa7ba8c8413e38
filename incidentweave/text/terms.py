"""Words, their stems, and the function words that are not counted as terms."""

import re
import unicodedata

import Stemmer


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Function words only. Stock lists also drop "fire", "front" and the numbers, which carry news.
STOP_WORDS = word_set(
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
    """
)

# Chinese and Japanese are written without spaces, so each of their characters is a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
# \w leaves out the vowel signs of Indic and South-East Asian scripts.
_VOWEL_SIGNS = "\u0900-\u0963\u0981-\u0eff"
_WORD = re.compile(rf"(?:[^\W_{_UNSPACED}]+|[{_VOWEL_SIGNS}])+|[{_UNSPACED}]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_LOWER_CASE_OR_SPACE = bytes(ord(c.lower() if c.isalnum() else " ") for c in map(chr, range(256)))


def words(text: str) -> list[str]:
    if text.isascii():  # most news, and far faster than any pattern
        return text.encode().translate(_LOWER_CASE_OR_SPACE).decode().split()
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def plain_words(text: str) -> list[str]:
    """With no accents, for matching what someone typed."""
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    return words(text)


def stemmer() -> Stemmer.Stemmer:
    """A new one for each use, since it is not thread-safe."""
    return Stemmer.Stemmer("english", 0)
