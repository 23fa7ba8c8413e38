"""RSS and Atom files."""

import html
import io
from typing import Any

from incidentweave.errors import InputError
from incidentweave.formats.news.found import Article, Found
from incidentweave.formats.news.markup import refuse_entities, text_or_html_paragraphs
from incidentweave.formats.news.text import one_line, split_paragraphs


def read(text: str) -> Found:
    import feedparser

    refuse_entities(text)
    if not text.rstrip().lower().endswith(("rss>", "feed>", "rdf>", "-->")):
        raise InputError("the feed is cut short")
    # Given a string, feedparser would take it for an address or a path, and open that.
    feed = feedparser.parse(
        io.BytesIO(text.strip().encode()),
        response_headers={"content-type": "application/xml; charset=utf-8"},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    source = one_line(feed.feed.get("title", ""))
    kind = "Atom feed" if feed.get("version", "").startswith("atom") else "RSS feed"
    return Found(kind, [_article(entry, source) for entry in feed.entries])


def _article(entry: Any, source: str) -> Article:
    bodies = [*entry.get("content", ()), entry.get("summary_detail")]
    return Article(
        id=entry.get("id") or entry.get("link", ""),
        title=" ".join(_paragraphs(entry.get("title_detail"))),
        date=entry.get("published") or dict.get(entry, "updated", ""),
        source=entry.get("source", {}).get("title") or source,
        paragraphs=max(map(_paragraphs, bodies), key=lambda texts: sum(map(len, texts))),
    )


def _paragraphs(detail: Any) -> list[str]:
    if not detail:
        return []
    if detail["type"] == "text/plain":
        return split_paragraphs(detail["value"])
    value = detail["value"]
    return text_or_html_paragraphs(
        f"<span>{value}</span>" if "<" in value else html.unescape(value)
    )
