"""Follow every kind of link on a live site, and check each page with axe-core in both themes."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import parse_qsl, urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Page

_LINKS = "[...document.links].map((link) => link.href)"
# These choose another layout of a page, and the other values of a query only fill it.
_LAYOUT_KEYS = {"view", "errors", "step"}
_FILES = re.compile(r"^/api/|\.\w+$|/file/")


def pages_from(page: Page, starts: Sequence[str]) -> Iterator[str]:
    """Open these paths, and one page of each other kind that they lead to."""
    waiting, seen = list(starts), set()
    while waiting:
        url = urlsplit(link := waiting.pop(0))
        layout = frozenset(pair for pair in parse_qsl(url.query) if pair[0] in _LAYOUT_KEYS)
        kind = re.sub(r"(?<!step)/\d+", "/0", url.path), layout
        if (kind in seen and link not in starts) or _FILES.search(url.path):
            continue
        seen.add(kind)
        path = f"{url.path}?{url.query}".rstrip("?")
        if "html" not in page.request.get(path).headers.get("content-type", ""):
            continue
        page.goto(path)
        yield path
        home = urlsplit(page.url).netloc
        waiting += [each for each in page.evaluate(_LINKS) if urlsplit(each).netloc == home]


def violations(page: Page) -> list[str]:
    found = []
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        for each in Axe().run(page).response["violations"]:
            found.append(f"{page.url} ({theme}): {each['id']} at {each['nodes'][0]['target']}")
    return found
