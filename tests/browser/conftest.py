import pytest
from playwright.sync_api import expect, sync_playwright

from tests.examples import collection_bytes
from tools.chromium import FLAGS, find_chromium
from tools.live_site import PASSWORD


# Playwright's event loop must end before any test that uses Django's database in this process.
@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)


@pytest.fixture
def join(site, browser):
    """Follow a link as a new person. Any script error or CSP violation fails the test."""
    contexts, faults = [], []

    def new_person(link, username):
        contexts.append(browser.new_context(base_url=site.url))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.goto(link)
        page.get_by_label("Username").fill(username)
        page.get_by_label("Password", exact=True).fill(PASSWORD)
        page.get_by_label("Password again").fill(PASSWORD)
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name="Sign out")).to_be_visible()
        return page

    yield new_person
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def lead(site, join):
    return join(site.set_up_link, "lead")


@pytest.fixture
def upload(lead):
    """Import a file beside the sample, as collection 2, and open it."""

    def run(**changes):
        file = {
            "name": "in.json",
            "mimeType": "application/json",
            "buffer": collection_bytes(**changes),
        }
        lead.goto("/projects/1/import/")
        lead.get_by_label("Collection files").set_input_files(file)
        lead.get_by_role("button", name="Import").click()
        lead.locator("main .rows a").click()

    return run
