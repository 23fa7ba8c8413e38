"""From bytes to text, and from text to paragraphs."""

import re
from collections.abc import Iterable
from itertools import pairwise

from incidentweave.errors import InputError
from incidentweave.formats.news.found import NotNewsError

ENCODINGS = [
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp1251",
    "cp1256", "cp1253", "cp1255", "koi8-r", "cp932", "gb18030", "big5hkscs", "cp949",
    "cp1250", "cp1254", "cp1257", "iso8859-2", "mac-roman",
]  # fmt: skip
# English with curly quotes would often be taken for this, so it is only used when asked for.
OTHER_ENCODINGS = ["cp850"]

_BLANK_LINE = re.compile(r"\n\s*\n")
_UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1b\ufeff\ud800-\udfff]")
_SENTENCE_END = re.compile(r"""[.!?:\u2026\u3002\uff01\uff1f\u061f\u0964]["'\u201d\u2019\xbb)]*$""")
_WRAP_WIDTHS = range(30, 160)


def decode(content: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, with plain line ends and spaces, and the name of its encoding."""
    import chardet

    name = (
        encoding
        or chardet.detect(
            content, max_bytes=len(content) or 1, include_encodings=ENCODINGS, compat_names=False
        )["encoding"]
    )
    if name is None:
        raise NotNewsError("it is not text, or any other kind of file that is read")
    try:
        return plain_line_ends(content.decode(name)).lstrip("\ufeff").replace("\xa0", " "), name
    except UnicodeError:
        raise InputError(f"it is not all {name} text; choose its encoding") from None


def doubts_about(text: str, encoding: str) -> list[str]:
    """A warning, if the encoding that was detected may be wrong."""
    is_sure = encoding.startswith("utf") or text.isascii()
    return [] if is_sure else [f"it is not Unicode, and was read as {encoding}; check its accents"]


def plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def one_line(text: str) -> str:
    if text.isprintable() and "  " not in text:  # The only printable white space is " ".
        return text.strip()
    return " ".join(_UNSTORABLE.sub("", text).split())


def tidy(paragraphs: Iterable[str]) -> list[str]:
    return [line for line in map(one_line, paragraphs) if line]


def blocks(text: str) -> list[str]:
    """The stretches between blank lines."""
    return [block for block in _BLANK_LINE.split(text) if block.strip()]


def ends_sentence(line: str) -> bool:
    return bool(_SENTENCE_END.search(line.rstrip()[-6:]))


def split_paragraphs(text: str) -> list[str]:
    """Each line is a paragraph, unless the text is hard-wrapped."""
    if text.isprintable():  # so it is one line
        return tidy([text])
    groups = [
        [line.rstrip() for line in block.splitlines() if line.strip()]
        for block in blocks(plain_line_ends(text))
    ]
    width = _wrap_width(groups)
    if width is None:
        return tidy(line for lines in groups for line in lines)
    paragraphs: list[list[str]] = []
    for lines in groups:
        paragraphs.append([lines[0]])
        margin = min(map(_indent, lines))
        for line, following in pairwise(lines):
            is_indented = _indent(following) > margin
            stops_short = not _is_full(line, following, width) and not _runs_on(following)
            if (is_indented and ends_sentence(line)) or (stops_short and len(groups) <= 2):
                paragraphs.append([])
            paragraphs[-1].append(following)
    return tidy(map(" ".join, paragraphs))


def _wrap_width(groups: list[list[str]]) -> int | None:
    """Text is wrapped if a fair share of its lines reach the margin in mid-sentence."""
    breaks = [pair for lines in groups for pair in pairwise(lines)]
    if not breaks:
        return None
    width = max((len(line) for lines in groups for line in lines if " " in line), default=0)
    if width not in _WRAP_WIDTHS:
        return None
    cut = sum(
        not ends_sentence(line) and (_is_full(line, following, width) or _runs_on(following))
        for line, following in breaks
    )
    return width if cut >= len(breaks) / 3 else None


def _is_full(line: str, following: str, width: int) -> bool:
    return len(line) + 1 + len(following.split(maxsplit=1)[0]) > 0.9 * width


def _runs_on(line: str) -> bool:
    return line.lstrip()[0].islower()


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
