"""Whether a sentence of English news can be read away from its article."""

import re
from collections import Counter
from enum import IntEnum

from incidentweave.text.sentences import without_headline
from incidentweave.text.terms import STOP_WORDS, words

_LEANS = re.compile(
    r"""[\"“'‘(]*(?:He|She|They|It|His|Her|Their|Its|Him|Them|This|That|These|Those|Such|There
    |We|I|You|Our|My|Your|But|And|Or|So|Yet|Nor|Then|Also|However|Instead|Still|Nevertheless
    |Nonetheless|Moreover|Furthermore|Likewise|Otherwise|Besides|Both|Neither|Others?|Here|Which
    |Among\ other|Plus|Let|Below
    |Even\ so|In\ addition|For\ example|For\ instance|As\ a\ result|The\ latter
    )(?![\w-])
    # A pronoun comes before any name, as in "On Monday, he" and "The cause of his death".
    |\W*\w+(?:[ ,]+(?:[a-z\d][\w'’-]*|[A-Z]\w+day|Jan\w*|Feb\w*|Mar(?:ch)?|Apr\w*|May|Ju[nl]\w?
      |Aug\w*|Sep\w*|Oct\w*|Nov\w*|Dec\w*)\.?){0,8}?(?:,|day|\d)\ (?:he|she|they)\b
    |(?:The(?:\ [a-z]+){1,2}\ (?:of|for)|In|On|At|After|Before|During|When|While|Since|As|If
      |Earlier|Later|Now)\ (?:he|she|they|his|her|their)\b
    |[\"“].*[\"”],?\ (?:he|she|they)\ \w+""",  # noqa: RUF001
    re.VERBOSE,
)
_OF_THE_PAGE = re.compile(
    r"""\ \|\ |\ \*\ |https?:|www\.|\w@\w|\ wrote:|-[LR][RS]B|\b\d\d?[.:]\d\d\ ?[ap]m:
    |^\d\d?[.:]?\d\d(?:\ ?[ap]m)?:|\b\d+\ (?:hrs?|mins?)\ ago
    |\b(?:Photograph|Photo|Caption|Video|Live\ video|Read\ more|Find\ out\ more|Follow\ the
      |Reporting\ by|[Ee]diting\ by|Posted\ by|Last\ updated|Continue\ reading|Please\ turn\ on
      |Full\ story|contributed\ to\ this|Getty|GMT|BST|FACTBOX|TIMELINE
      |[Tt]his\ (?:article|story|page|blog|comment|file\ photo|report\b(?=\.)))\b
    # An agency's caption ends in its date, with no "on".
    |(?<!\bon)(?<!\bof)(?<!\bto)(?<!\bby)(?<!since)(?<!until)\ [A-Z][a-z]{2,8}\ \d\d?,\ \d{4}\.$""",
    re.VERBOSE,
)
_QUOTED = re.compile(r"[\"“][^\"“”]*(?:[\"”]|$)")
_IN_PERSON = re.compile(r"(?<!War )\b(?:I|[Ww]e|[Yy]ou|[Mm]y|[Oo]ur|[Yy]our|me)\b(?!-)")
_CUT_OFF = re.compile(r"[\"“'‘(,;:.)]|[A-Z],|[ECMP][SD]?T\b|AP [A-Z]|(?:[A-Z]{2,} ){4}")  # noqa: RUF001
_CLOSED = re.compile(r"(?<!\.\.)[.。।۔][\"”'’)\]]*$")  # noqa: RUF001
_FEWEST_WORDS, _MOST_WORDS = 7, 60
_MOST_TERMS_REPEATED = 2


class Standing(IntEnum):
    ALONE = 0
    ROUGH = 1  # a fragment, a question, a bare quotation, or several run together
    LEANING = 2  # it needs the one before, speaks in person, or has part of the page in it


def standing_of(sentence: str) -> Standing:
    reported = _QUOTED.sub("", sentence)
    if _LEANS.match(sentence) or _OF_THE_PAGE.search(sentence) or _IN_PERSON.search(reported):
        return Standing.LEANING
    is_rough = (
        len(words(sentence)) < _FEWEST_WORDS
        or sentence.count(" ") >= _MOST_WORDS
        or sentence[0].islower()
        or _CUT_OFF.match(sentence)
        or without_headline(sentence) != sentence
        or not _CLOSED.search(sentence)
        or sum(map(sentence.count, '"“”')) % 2
        or sentence.count("(") != sentence.count(")")
    )
    return Standing.ROUGH if is_rough else Standing.ALONE


def says_itself_twice(sentence: str) -> bool:
    """As a headline does that has been run into its article's first sentence."""
    terms = [word for word in words(sentence) if len(word) > 1 and word not in STOP_WORDS]
    repeated = [term for term, count in Counter(terms).items() if count > 1]
    opens_twice = terms[:1] == repeated[:1] and len(repeated) > 1
    return sentence.isascii() and (opens_twice or len(repeated) > _MOST_TERMS_REPEATED)
