"""The SGML of LDC's Gigaword and TDT corpora. It has no root, and is seldom well-formed XML."""

import html
import re

from incidentweave.errors import InputError
from incidentweave.formats.news.dates import day_in
from incidentweave.formats.news.found import Article, Found
from incidentweave.formats.news.text import one_line, tidy

_START = re.compile(r"<DOC(?:\s[^<>]*)?>", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_BREAK = re.compile(r"</?P>", re.IGNORECASE)
_INDENT = re.compile(r"\n\s|<TURN>", re.IGNORECASE)
_REMARK = re.compile(r"<ANNOTATION>[^<]*</ANNOTATION>", re.IGNORECASE)  # a transcriber's
_ID = re.compile(r"""\bid=["']?([^"'\s>]+)""", re.IGNORECASE)
_DAY_IN_ID = re.compile(r"(?<!\d)(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d")
_SHORT_DAY_IN_ID = re.compile(r"[A-Z]+([89]\d)([01]\d)([0-3]\d)-")


def recognises(text: str) -> bool:
    return bool(_START.search(text, 0, 5000)) and bool(re.search("<TEXT>", text, re.IGNORECASE))


def read(text: str) -> Found:
    tags = _START.findall(text)
    articles = []
    for number, (tag, content) in enumerate(zip(tags, _START.split(text)[1:], strict=True), 1):
        if not re.search("</DOC>", content, re.IGNORECASE):
            raise InputError(f"article {number} has no </DOC>; the file may be cut short")
        articles.append(_article(tag, content))
    return Found("LDC SGML (Gigaword or TDT)", articles)


def _article(tag: str, content: str) -> Article:
    stated = _ID.search(tag)
    name = stated[1] if stated else _line(content, "DOCNO") or _line(content, "DOCID")
    body = _REMARK.sub("", _inside(content, "TEXT"))
    breaks = _BREAK if re.search("<P>", body, re.IGNORECASE) else _INDENT
    return Article(
        id=name,
        title=_line(content, "HEADLINE") or _line(content, "TITLE") or _line(content, "HEAD"),
        date=_date(name, _line(content, "DATE_TIME") or _line(content, "DATE")),
        source=_line(content, "SOURCE") or re.split(r"[_\d]", name)[0],
        paragraphs=tidy(map(_plain, breaks.split(body))),
    )


def _date(name: str, stated: str) -> str:
    """These corpora are American, so the month comes first."""
    if match := re.match(r"(\d\d)/(\d\d)/(\d{4})(.*)", stated):
        return f"{match[3]}-{match[1]}-{match[2]}{match[4]}"
    if match := _DAY_IN_ID.search(name) or _DAY_IN_ID.match(stated):
        return match[0]
    if match := _SHORT_DAY_IN_ID.match(name):
        return f"19{match[1]}-{match[2]}-{match[3]}"
    return day_in(stated)


def _inside(content: str, tag: str) -> str:
    start = re.search(f"<{tag}>", content, re.IGNORECASE)
    end = start and re.compile(f"</{tag}>", re.IGNORECASE).search(content, start.end())
    return content[start.end() : end.start()] if start and end else ""


def _line(content: str, tag: str) -> str:
    return one_line(_plain(_inside(content, tag)))


def _plain(text: str) -> str:
    # Only whole entities: "R&D" and "&copy" are text here.
    return re.sub(r"&#?\w{1,8};", lambda match: html.unescape(match[0]), _TAG.sub("", text))
