"""Word files: a Nexis Uni export, or else one article."""

from incidentweave.formats.news import nexis_uni, plain_text
from incidentweave.formats.news.found import Found, NotNewsError
from incidentweave.formats.news.markup import Element, parse_xml
from incidentweave.formats.news.text import tidy

_MARKS = {"br": "\n", "cr": "\n", "tab": " ", "noBreakHyphen": "-"}


def read(document_xml: bytes, path: str) -> Found:
    root = parse_xml(document_xml.decode("utf-8-sig", errors="replace"))
    # Text boxes hold captions and pull quotes, and the others hold text that was taken out.
    for aside in list(root.iter("txbxContent", "del", "moveFrom")):
        aside.clear()
    lines = tidy(line for each in root.iter("p") for line in _text(each).split("\n\n"))
    if nexis_uni.recognises(lines):
        return nexis_uni.read(lines)
    if nexis_uni.is_cover_alone(lines):
        raise NotNewsError("it is a Nexis list of results, with no articles")
    return Found("Word document", [plain_text.from_paragraphs(lines, path)])


def _text(paragraph: Element) -> str:
    return "".join(_MARKS.get(each.tag, each.text or "") for each in paragraph.iter("t", *_MARKS))
