"""XML and HTML, parsed without fetching or expanding anything."""

import re

from lxml import etree

from incidentweave.errors import InputError
from incidentweave.formats.news.text import one_line, split_paragraphs, tidy

Element = etree._Element

_BLOCKS = (
    "p", "div", "br", "li", "tr", "blockquote", "pre", "h1", "h2", "h3", "h4", "h5", "h6", "dd",
    "dt", "section", "article", "figcaption",
)  # fmt: skip
_BREAK = "\u2029"
_HTML_TAG = re.compile(r"</(?:p|div|a|b|i|em|strong|span)>|<(?:p|br ?/?)>", re.IGNORECASE)


def refuse_entities(text: str) -> None:
    if "<!ENTITY" in text:
        raise InputError("it declares XML entities, which are never expanded; remove them")


def parse_xml(text: str) -> Element:
    """Tags lose their namespaces, which differ between versions of a format."""
    refuse_entities(text)
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(text.lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"broken XML: {one_line(error.msg)}") from None
    for element in root.iter("{*}*"):
        element.tag = element.tag.rpartition("}")[2]
    return root


def parse_html(text: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True)
    root = etree.fromstring(text.encode(errors="replace"), parser)
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise InputError("its HTML is nested too deeply, or is too long in one place")
    if root is None:
        return etree.Element("html")
    etree.strip_elements(root, "script", "style", with_tail=False)
    return root


def raw_text(element: Element | None) -> str:
    if element is None:
        return ""
    return etree.tostring(element, method="text", encoding="unicode", with_tail=False)


def text_at(element: Element, *paths: str) -> str:
    """The text of the first of these paths that has any."""
    return next(filter(None, (one_line(raw_text(element.find(path))) for path in paths)), "")


def paragraphs_of(element: Element) -> list[str]:
    pieces = []
    for event, each in etree.iterwalk(element, events=("start", "end")):
        pieces.append(_BREAK if each.tag in _BLOCKS else " " if each.tag in ("td", "th") else "")
        if event == "start":
            pieces.append(each.text or "")
        elif each is not element:
            pieces.append(each.tail or "")
    return tidy("".join(pieces).split(_BREAK))


def text_or_html_paragraphs(text: str) -> list[str]:
    if "<" not in text or not _HTML_TAG.search(text):
        return split_paragraphs(text)
    if not re.search(r"<(p|br|div|li)\b", text, re.IGNORECASE):
        text = "<br>".join(split_paragraphs(text))
    return paragraphs_of(parse_html(text))
