from urllib.parse import unquote, urlsplit

import pytest

from tests.docs.manual import PAGES, Page, page
from tools.checks import ROOT


def targets(source):
    """The file and the anchor of each link that stays in the project."""
    for link in map(urlsplit, source.links()):
        if not link.scheme:
            path = source.path.parent / unquote(link.path) if link.path else source.path
            yield path.resolve(), unquote(link.fragment)


@pytest.mark.parametrize("source", PAGES, ids=lambda each: each.name)
def test_links_and_anchors_resolve(source):
    broken = [
        f"{path.name}#{anchor}"
        for path, anchor in targets(source)
        if not path.exists() or (anchor and anchor not in Page(path).anchors())
    ]
    assert not broken, ", ".join(broken)


def test_the_readme_lists_every_page():
    listed = {path for path, _ in targets(page("README.md"))}
    assert set(ROOT.glob("docs/**/*.md")) - listed == set()


def test_every_picture_is_shown():
    shown = {path for source in PAGES for path, _ in targets(source)}
    assert set(ROOT.glob("docs/**/*.png")) - shown == set()
