"""Sentences cut from passages, and whether one can be read away from its article."""

import re
from collections.abc import Iterator
from enum import IntEnum

from sentencex import segment

from incidentweave.text.furniture import without_run_in

# Cheap signs that `without_run_in`, which is slow, has something to remove.
_RUN_IN_HINT = re.compile(r"\((?:CNN|Reuters|AP|AFP|UPI)\)|GMT|BST|Photo|Credit:")
_SHOUTED = re.compile(r"\(?[A-Z][A-Z.]")
_BULLET = re.compile(r"[-*•·>\s]+")
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
# The date at the head of a line in a chronology.
_DATE_LABEL = re.compile(
    rf"(?:[A-Z][a-z]{{2,5}}day,? )?(?:{_MONTH} \d\d?|\d\d? {_MONTH})(?:,? \d{{4}})?"
    r"(?: ?[-–—:]+ ?(?=[A-Z\"“])|: |\.?$| (?=(?:The|An?) ))"  # noqa: RUF001
)

_LEANS = re.compile(
    r"""[\"“'‘(]*(?:He|She|They|It|His|Her|Their|Its|Him|Them|This|That|These|Those|Such|There
    |We|I|You|Our|My|Your|But|And|Or|So|Yet|Nor|Then|Also|However|Instead|Still|Nevertheless
    |Nonetheless|Moreover|Furthermore|Likewise|Otherwise|Besides|Both|Neither|Others|Here|Which
    |Plus|Even\ so|In\ addition|For\ example|For\ instance|As\ a\ result|The\ latter)(?![\w-])
    # or a pronoun comes before any name, as in "On Monday, he" and "Asked why, she"
    |\W*\w+(?:[ ,]+(?:[a-z\d][\w'’-]*|\w+day|Jan\w*|Feb\w*|Mar(?:ch)?|Apr\w*|May|Ju[nl]\w?
      |Aug\w*|Sep\w*|Oct\w*|Nov\w*|Dec\w*)\.?){0,8}?(?:(?:,|day|\d)\ (?:he|she|they)
      |(?<=\b[IO]n|\bAt)\ (?:his|her|their))\b
    |(?:In|On|At|After|Before|During|When|While|Since|As|If|Earlier|Later|Now)\ (?:he|she|they)\b
    |[\"“].*[\"”],?\ (?:he|she|they)\ \w+""",  # noqa: RUF001
    re.VERBOSE,
)
_OF_THE_PAGE = re.compile(
    r"""\ \|\ |https?:|www\.|\w@\w|\b(?:Photograph|Photo|Caption|Video|Read\ more|Reporting\ by
    |[Ee]diting\ by|Posted\ by|Last\ updated|Continue\ reading|Please\ turn\ on|Full\ story
    |contributed\ to\ this|[Tt]his\ (?:article|story|page|blog)|Getty|GMT|BST|FACTBOX|TIMELINE)\b
    |\ \*\ |\ wrote:|\b\d\d?[.:]\d\d\ ?[ap]m:|^\d\d?[.:]?\d\d(?:\ ?[ap]m)?:|-[LR][RS]B-?""",
    re.VERBOSE,
)
_QUOTED = re.compile(r"[\"“][^\"“”]*(?:[\"”]|$)")
_IN_PERSON = re.compile(r"(?<!War )\b(?:I|[Ww]e|[Yy]ou|[Mm]y|[Oo]ur|[Yy]our|me)\b(?!-)")
_CLOSED = re.compile(r"(?<!\.\.)[.。।۔][\"”'’)\]]*$")  # noqa: RUF001
_FEWEST_CHARACTERS, _MOST_WORDS = 30, 60


class Standing(IntEnum):
    """How well a sentence reads on its own."""

    ALONE = 0
    ROUGH = 1  # a fragment, a question, a bare quotation or a very long sentence
    LEANING = 2  # it needs the one before, speaks in person, or has part of the page in it


def sentences_in(passage: str) -> Iterator[tuple[str, str]]:
    """Each sentence as written, less any dateline or bullet, and the date that labels it if any."""
    for sentence in segment("en", passage):
        sentence = sentence.strip()
        if bullet := _BULLET.match(sentence):
            sentence = sentence[bullet.end() :]
        if label := _DATE_LABEL.match(sentence):
            yield sentence[label.end() :], label[0]
        elif _SHOUTED.match(sentence) or _RUN_IN_HINT.search(sentence):
            yield without_run_in(sentence).strip(), ""
        elif sentence:
            yield sentence, ""


def standing_of(sentence: str) -> Standing:
    reported = _QUOTED.sub("", sentence)
    if _LEANS.match(sentence) or _OF_THE_PAGE.search(sentence) or _IN_PERSON.search(reported):
        return Standing.LEANING
    is_rough = (
        len(sentence.encode()) < _FEWEST_CHARACTERS
        or sentence.count(" ") >= _MOST_WORDS
        or sentence[0].islower()
        or sentence[0] in "\"“'‘(,;:.)"  # noqa: RUF001
        or sum(map(sentence.count, '"“”')) % 2
        or not _CLOSED.search(sentence)
    )
    return Standing.ROUGH if is_rough else Standing.ALONE
