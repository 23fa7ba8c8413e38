"""A browser follows the tutorial's numbered steps to the letter.

It clicks what is bold, presses each <kbd>, and waits to see what is in quotation marks.
"""

import re

from playwright.sync_api import expect

from tests.browser.conftest import browser, join, lead  # noqa: F401 (fixtures)
from tests.docs.manual import page

KEYS = {"↑": "ArrowUp", "↓": "ArrowDown"}


def actions(spans):
    inside, prose = None, ""
    for span in [*spans, None]:
        if span and span.type in ("text", "softbreak"):
            prose += span.content or " "
            continue
        if inside == "strong_open":
            yield click, prose
        elif inside == "<kbd>":
            yield press, prose
        else:
            yield from ((see, text) for text in re.findall(r'"(.+?)"', prose))
        inside, prose = span and (span.content or span.type), ""


def click(tab, name):
    words = re.compile(rf"(^|\s){re.escape(name)}(\s|$)")
    controls = tab.get_by_role("link", name=words).or_(tab.get_by_role("button", name=words))
    controls.or_(tab.get_by_role("checkbox", name=words)).first.click()
    tab.wait_for_load_state()
    expect(tab.locator("#loading")).to_be_hidden()


def press(tab, key):
    tab.keyboard.press(KEYS.get(key, key.lower() if len(key) == 1 else key))


def see(tab, text):
    expect(tab.get_by_text(text).filter(visible=True).first).to_be_visible()


def test_the_tutorial_can_be_followed(lead):  # noqa: F811
    steps = [list(actions(spans)) for spans in page("docs/tutorial.md").numbered_steps()]
    assert steps and all(steps)
    for step in steps:
        for act, text in step:
            print(act.__name__, text)
            act(lead, text)
