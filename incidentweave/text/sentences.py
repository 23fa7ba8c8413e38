"""Sentences cut from passages, less what a scraper ran into them."""

import re

from sentencex import segment

from incidentweave.text.furniture import without_run_in
from incidentweave.text.terms import STOP_WORDS

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
_DATE = rf"(?:[A-Z][a-z]{{2,5}}day,? )?(?:{_MONTH} \d\d?|\d\d? {_MONTH})(?:,? \d{{4}})?"
_DASH = r" ?[-–—]+ ?(?=[A-Z\"“])"  # noqa: RUF001
# A bullet, and the date that heads a line of a chronology or the time that heads one of a blog.
_HEAD = re.compile(
    rf"[-*•·>\s]*(?:(?P<date>{_DATE})(?:{_DASH}|: |\.?$| (?=(?:The|An?) ))"
    r"|\[?(?:[A-Z ]+, |Updated? (?:at )?)?\d\d?[:.]\d\d ?[ap]\.?m\b[^:\]]{0,20}"
    r"(?::\d\d[^:\]]{0,30})?[:\]] )?"
)
_FIRST_LINE_OF_CHRONOLOGY = re.compile(rf": [*-]? ?(?={_DATE}{_DASH})")
_HOUR_AT_END = re.compile(r"[ap]\.m\. $", re.IGNORECASE)
_AFTER_HOUR = re.compile(
    rf"(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|{_MONTH} \d\d?|[ECMP][SD]?T|GMT|BST"
    r"|Eastern|Central|Pacific)\b(?!['\u2019]s)|\("
)
# Cheap signs that `without_run_in`, which is slow, has something to remove.
_SHOUTED = re.compile(r"\(?[A-Z][A-Z.]")
_CREDITS = "Photograph:", "Photo:", "Credit:"
_PHOTO_CREDIT = re.compile(rf"{'|'.join(_CREDITS)}|\(?AP [A-Z]|AFP/|REUTERS/|Getty Images")
_AGENCY = re.compile(r"\((?:CNN|Reuters|AP|AFP|UPI)\)")
# Where an article's first sentence starts, after a headline that has no full stop.
_AFTER_HEADLINE = re.compile(
    r"\b(\w[\w'’]*+) (?=(?:The|An?) (?:[a-z\d]|US |UK |BBC)"  # noqa: RUF001
    r"|(?:In|On|At|As|When|While|After|With|If|More|Some|Many|There|It|He|She|They|This) )"
)
_BEFORE_NO_SENTENCE = STOP_WORDS - {"over", "out", "up", "down", "off"} | {"type", "class", "plan"}
_FEWEST_WORDS_IN_A_HEADLINE = 4
_LONGEST_HEADLINE = 400  # characters, with its standfirst
_PASSAGES_WITH_HEADLINES = 2
# Many passages are one sentence with nothing to remove, and need no further look.
_PLAIN = re.compile(rf"(?!{_DATE})[A-Z][a-z ][ \"$%&',\-/0-9A-Za-z]*\.\"?")


def sentences_in(passage: str, position: int) -> list[tuple[str, str]]:
    """Each sentence, as a stretch of the passage, with the date that labels it if there is one."""
    if (
        position >= _PASSAGES_WITH_HEADLINES
        and _PLAIN.fullmatch(passage)
        and not _has_zone(passage)
    ):
        return [(passage, "")]
    return [_tidied(sentence, position) for sentence in _split(passage)]


def _split(passage: str) -> list[str]:
    """sentencex ends a sentence inside "at 3 a.m. Sunday"."""
    sentences: list[str] = []
    for piece in segment("en", passage):
        if sentences and _HOUR_AT_END.search(sentences[-1][-8:]) and _AFTER_HOUR.match(piece):
            sentences[-1] += piece
        else:
            sentences.append(piece)
    return sentences


def _tidied(sentence: str, position: int) -> tuple[str, str]:
    if ":" in sentence and (start := _FIRST_LINE_OF_CHRONOLOGY.search(sentence)):
        sentence = sentence[start.end() :]
    head = _HEAD.match(sentence)
    assert head  # it can match nothing
    sentence = sentence[head.end() :].rstrip()
    if not head["date"] and _may_have_run_in(sentence):
        sentence = without_run_in(sentence).strip()
    if position < _PASSAGES_WITH_HEADLINES:
        sentence = without_headline(sentence)
    return sentence, head["date"] or ""


def is_photo_credit(passage: str) -> bool:
    """If so, what came before it was a caption."""
    return bool(_PHOTO_CREDIT.match(passage))


def _has_zone(text: str) -> bool:
    return "GMT" in text or "BST" in text


def _may_have_run_in(sentence: str) -> bool:
    return bool(
        _SHOUTED.match(sentence)
        or _has_zone(sentence)
        or ("(" in sentence and _AGENCY.search(sentence))
        or (":" in sentence and any(credit in sentence for credit in _CREDITS))
    )


def without_headline(sentence: str) -> str:
    """Less any heading that a scraper ran into it, where the join shows."""
    for match in reversed(list(_AFTER_HEADLINE.finditer(sentence, 0, _LONGEST_HEADLINE))):
        before, after = sentence[: match.end()], sentence[match.end() :]
        if (
            match[1].lower() not in _BEFORE_NO_SENTENCE
            and not match[1].endswith(("ed", "'s"))
            and min(before.count(" "), after.count(" ")) >= _FEWEST_WORDS_IN_A_HEADLINE
            and not sum(map(before.count, '"“”')) % 2
        ):
            return after
    return sentence
