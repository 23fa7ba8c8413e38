"""NewsML-G2: one news item, or a message of several."""

from incidentweave.formats.news.found import Article, Found
from incidentweave.formats.news.markup import (
    Element,
    paragraphs_of,
    parse_xml,
    raw_text,
    text_at,
    text_or_html_paragraphs,
)

# A correction changes the dates of a version, but not the day when the news was written.
_DATES = "contentMeta/contentCreated", "itemMeta/firstCreated", "itemMeta/versionCreated"
_SOURCES = "itemMeta/provider/name", "rightsInfo/copyrightHolder/name", "contentMeta/creditline"


def read(text: str) -> Found:
    articles = [
        Article(
            id=item.get("guid", ""),
            title=text_at(item, "contentMeta/headline", ".//hl1", "itemMeta/title"),
            date=text_at(item, *_DATES),
            source=text_at(item, *_SOURCES),
            paragraphs=_paragraphs(item),
        )
        for item in parse_xml(text).iter("newsItem")
    ]
    return Found("NewsML-G2", articles)


def _paragraphs(item: Element) -> list[str]:
    for path in ("inlineXML//body.content", "inlineXML//body", "inlineXML"):
        if (body := item.find(f"contentSet/{path}")) is not None:
            return paragraphs_of(body)
    return text_or_html_paragraphs(raw_text(item.find("contentSet/inlineData")))
