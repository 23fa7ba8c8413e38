"""One person at a real site: by the API to set things up, and in Chromium to be timed."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, expect, sync_playwright

from incidentweave.collection import Collection
from incidentweave.formats.collection_json import encode_collection
from incidentweave.network import Incident
from tools.chromium import FLAGS, find_chromium, install_chromium
from tools.live_site import PATIENCE_SECONDS, LiveSite, Visitor


class Annotator:
    def __init__(self, visitor: Visitor, page: Page) -> None:
        self.visitor, self.page = visitor, page

    def add(self, collection: Collection) -> int:
        """Import it into a project of its own, and return its id."""
        project = self.visitor.api("projects/", {"name": collection.name})["id"]
        job = self.visitor.upload(project, "collection.json", encode_collection(collection))
        return self.visitor.wait_for(job["id"])["result"]["collections"][0]["id"]

    def prepare(self, pk: int, relevant: Sequence[str], incidents: Sequence[Incident] = ()) -> None:
        decisions: list[dict[str, Any]] = [{"kind": "judge", "passages": relevant, "answer": "yes"}]
        decisions += [
            {"kind": "group", "passages": x.passages, "incident": x.id} for x in incidents
        ]
        for decision in decisions:
            self.visitor.api(f"collections/{pk}/decisions/", decision)

    def open(self, pk: int, page: str) -> None:
        self.page.goto(f"/collections/{pk}/{page}/")
        self.page.locator("#workbench").wait_for(timeout=1000 * PATIENCE_SECONDS)

    def history(self, pk: int) -> list[dict[str, Any]]:
        """Every decision that the server holds once the page has saved, the first first."""
        saved = expect(self.page.locator("#save-state"))
        saved.to_have_text("All saved", timeout=1000 * PATIENCE_SECONDS)
        decisions, route = [], f"/api/collections/{pk}/decisions/?page_size=500"
        while route:
            reply = json.loads(self.visitor.get(route.removeprefix(self.visitor.site.url)))
            decisions += [each["content"] for each in reply["results"]]
            route = reply["next"]
        return decisions[::-1]


@contextmanager
def annotator_at(folder: Path) -> Iterator[Annotator]:
    with LiveSite(folder) as site:
        visitor = Visitor(site)
        visitor.join(site.set_up_link, "annotator")
        visitor.wait_for(visitor.api("projects/1/jobs/")["results"][0]["id"])
        with annotator_on(visitor) as person:
            yield person


@contextmanager
def annotator_on(visitor: Visitor) -> Iterator[Annotator]:
    """The visitor goes on in a browser, with the same sign-in."""
    install_chromium()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        context = browser.new_context(
            base_url=visitor.site.url, viewport={"width": 1400, "height": 850}
        )
        context.add_cookies(visitor.browser_cookies())
        yield Annotator(visitor, context.new_page())
