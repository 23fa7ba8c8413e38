"""A saved web page: the article, without the furniture."""

import email.policy
import warnings
from pathlib import PurePosixPath

from incidentweave.errors import InputError
from incidentweave.formats.news.found import Article, Found
from incidentweave.formats.news.text import tidy


def read(text: str, path: str) -> Found:
    with warnings.catch_warnings(action="ignore"):  # about proxies, for fetching that is never done
        from trafilatura import bare_extraction

    page = bare_extraction(
        text,
        with_metadata=True,
        include_comments=False,
        include_tables=False,
        # An extensive search takes a copyright line's year for the date.
        date_extraction_params={"original_date": True, "extensive_search": False},
    )
    if page is None or isinstance(page, dict):
        raise InputError("no article was found in this web page")
    article = Article(
        id=PurePosixPath(path).stem,
        title=page.title or "",
        date=page.date or "",
        source=page.sitename or page.url or "",
        paragraphs=tidy((page.text or "").split("\n")),
    )
    return Found("Web page", [article])


def page_in_mhtml(content: bytes) -> bytes:
    """The HTML of a page that a browser saved as a single file."""
    parts = email.message_from_bytes(content, policy=email.policy.default).walk()
    page = next((part for part in parts if part.get_content_type() == "text/html"), None)
    if page is None or not isinstance(payload := page.get_payload(decode=True), bytes):
        raise InputError("no page was found in this web archive")
    return payload
