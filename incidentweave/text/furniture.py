"""Page furniture: what a saved news page holds besides the news."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from incidentweave.collection import Document

_NOTICES = (
    "all rights reserved", "©", "click here", "sign up for our ", "sign up for the ",
    "subscribe to", "subscribe now", "follow us on", "follow him on", "follow her on",
    "terms of use", "terms of service", "privacy policy", "enable javascript", "your browser",
    "will be removed from", " retweet ",
)  # fmt: skip
_CLOCK = r"\d\d?[:.]\d\d(?: ?[AaPp]\.?[Mm]\.?)?"
# How a reader's comment is signed. Each has one of the cheap _COMMENT_HINTS in it.
_COMMENT = re.compile(
    rf"\| (?:Reply|Report abuse)|Posted by:? [^|]{{1,40}}\||\d{{4}},? (?:at )?{_CLOCK} \|"
    rf"|At {_CLOCK} [^,]{{5,25}}, \S+ wrote|{_CLOCK} \S+ (?:says|wrote):"
)
_COMMENT_HINTS = " |", " wrote", " says:"
_COMMENTS_IN_A_THREAD = 3
# Wire copies appear within days. What is on the page for longer is a teaser or a standing note.
_DAYS_OF_A_FIXTURE = 8

_DASH = r"\s*[-–—]+\s*"  # noqa: RUF001
_RUN_IN = re.compile(
    rf"^.{{0,700}}?\((?:CNN|Reuters|AP|AFP|UPI)\){_DASH}"
    rf"|^.{{0,300}}?\b{_CLOCK} (?:GMT|BST)(?: |$)"
    rf"|^(?:[A-Z][A-Z.'’]+,? ?){{1,4}}(?:[A-Z][\w.]+ ?){{0,2}}"  # noqa: RUF001
    rf"(?:\([^()]{{2,30}}\))?{_DASH}(?=[A-Z\d\"“])"
    r"|^.{0,300}?\b(?:Photograph|Photo|Credit): [^/]{2,40}/(?:Getty Images|\w+(?:/Getty Images)?) ?"
    r"|^[A-Z][a-z]{2,8}\.? \d\d?(?: -|:) "
    r"|^\([A-Z/]{2,8}\)\s*|^(?:NEW|UPDATED?|RELATED|WATCH|VIDEO|PHOTOS|PICTURES|MORE):\s*"
    r"|^Related (?:Coverage|Stories|Content):? "
)


def furniture_in(documents: Sequence[Document]) -> Iterator[bool]:
    """For each passage in turn: is it a notice, a fixture of the site, or a reader's comment?"""
    days = defaultdict(set)
    for document in documents:
        day = document.published_on
        for text in document.passages:
            days[text].add(day)
    for document in documents:
        # Most articles have none, and one look through the whole text is far the quicker.
        whole = "\n".join(document.passages).lower()
        notices = [each for each in _NOTICES if each in whole]
        has_hints = any(hint in whole for hint in _COMMENT_HINTS)
        comments_start = _comments_start(document.passages) if has_hints else len(document.passages)
        for position, text in enumerate(document.passages):
            yield (
                position >= comments_start
                or len(days[text]) >= _DAYS_OF_A_FIXTURE
                or (len(text) < 300 and _is_notice(text, notices))
            )


def without_run_in(text: str) -> str:
    """Less a dateline, and any headline, byline or photo credit that a scraper ran into it."""
    return _RUN_IN.sub("", _RUN_IN.sub("", text)) or text


def _is_notice(text: str, notices: Sequence[str]) -> bool:
    is_copyright = text.startswith(("Copyright ", "copyright ", "COPYRIGHT "))
    return is_copyright or (bool(notices) and any(each in text.lower() for each in notices))


def _comments_start(passages: Sequence[str]) -> int:
    signed = [
        position
        for position, text in enumerate(passages)
        if position and any(hint in text for hint in _COMMENT_HINTS) and _COMMENT.search(text)
    ]
    return signed[0] if len(signed) >= _COMMENTS_IN_A_THREAD else len(passages)
