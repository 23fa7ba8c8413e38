"""The manual's pages, read as a Markdown renderer reads them."""

import re
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt

from tools.checks import ROOT

_MARKDOWN = MarkdownIt("commonmark").enable("table")


class Block(NamedTuple):
    line: int
    language: str
    text: str
    is_exempt: bool  # by `<!-- not run: REASON -->` above it
    file_name: str | None  # from a paragraph above it that ends in "`name.ext`:"


class Page:
    def __init__(self, path):
        self.path = path
        self.name = str(path.relative_to(ROOT))
        self.text = path.read_text()
        self.tokens = _MARKDOWN.parse(self.text)

    def blocks(self):
        above = ""
        for token in self.tokens:
            if token.type in ("fence", "code_block"):
                is_exempt = bool(re.fullmatch(r"<!-- not run: \w.+ -->\s*", above, re.DOTALL))
                named = re.search(r"`([\w-]+\.\w+)`:$", above)
                language = token.info.strip() or "text"
                yield Block(
                    token.map[0] + 1, language, token.content, is_exempt, named and named[1]
                )
            above = token.content or above

    def spans(self, kind):
        return [span for token in self.tokens for span in token.children or () if span.type == kind]

    def links(self):
        images = [span.attrs["src"] for span in self.spans("image")]
        return [span.attrs["href"] for span in self.spans("link_open")] + images

    def anchors(self):
        """As GitHub makes them from the headings."""
        anchors = []
        for opening, heading in pairwise(self.tokens):
            if opening.type == "heading_open":
                words = "".join(span.content for span in heading.children).lower()
                anchors.append(re.sub(r"[^\w\- ]", "", words).replace(" ", "-"))
        return anchors

    def numbered_steps(self):
        """The spans of each item of the numbered lists."""
        depth = 0
        for token in self.tokens:
            depth += {"ordered_list_open": 1, "ordered_list_close": -1}.get(token.type, 0)
            if depth and token.type == "inline":
                yield token.children


def page(name):
    return Page(ROOT / name)


PAGES = [Page(path) for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])]
