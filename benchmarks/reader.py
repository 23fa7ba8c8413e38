"""The reader in Chromium, on networks that weave threads from real news."""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import Figures
from benchmarks.corpora import collections_in, real_news
from incidentweave.collection import Collection
from incidentweave.formats.collection_json import encode_collection
from incidentweave.incidents.systems import thread
from tools.accessibility import pages_from, violations
from tools.chromium import FLAGS, find_chromium, install_chromium
from tools.live_site import LiveSite, Visitor

SMALL, LARGE = 50, 5000
LOADS = 5
SETTLING_MS = 1500  # A new profile keeps the processor busy for a while.
EVERY_PASSAGE = {"filter_threshold": 0}  # Violent passages alone give too few incidents.
SEARCHES = "oil", "spill", "obama", "gulf coast", "said", "protest", "police", "bp"

# Each notes when the frame that shows the result has been painted.
_TIMERS = """
const isUsable = () => document.querySelector("#graph[data-drawn], #stage:not(:has(#graph))");
const whenUsable = (note) => requestAnimationFrame(() => {
  setTimeout(() => (isUsable() ? note(performance.now()) : whenUsable(note)));
});
document.addEventListener("DOMContentLoaded", () => whenUsable((now) => (window.loadedAt = now)));
for (const type of ["click", "input"]) {
  document.addEventListener(type, (event) => (window.actedAt = event.timeStamp), true);
}
document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id) whenUsable((now) => (window.took = now - window.actedAt));
});
"""


def measure(data: Path) -> Figures:
    install_chromium()
    with (
        tempfile.TemporaryDirectory() as folder,
        LiveSite(Path(folder)) as site,
        sync_playwright() as playwright,
    ):
        owner = Visitor(site)
        owner.join(site.set_up_link, "owner")
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        figures: Figures = {}
        interactions = []
        for size in (SMALL, LARGE):
            path, incidents = _run(owner, _news_with(data, size), EVERY_PASSAGE)
            # Each load is in a new browser profile, with nothing in its cache.
            loads = []
            for number in range(LOADS):
                loads.append(_load(page := _new_page(browser, owner), path))
                if number == 0:
                    interactions += _interactions(page, has_topics=size == LARGE)
                page.context.close()
            figures |= {
                f"graph_{size}_incidents": incidents,
                f"graph_{size}_ms": max(loads[0], median(loads)),
                f"graph_{size}_later_ms": median(loads[1:]),
            }
        figures["interaction_p95_ms"] = quantiles(interactions, n=20)[-1]
        figures["interaction_p50_ms"] = median(interactions)
        with_gold, _ = _run(owner, next(collections_in(data, "threading/esc/esc-18*")), {})
        return figures | _accessibility(_new_page(browser, owner), [path, with_gold])


def _news_with(data: Path, incidents: int) -> Collection:
    """About the least news in which weave finds this many incidents."""
    passages = incidents
    while True:
        news = real_news(data, passages)
        found = len(thread(news, parameters=EVERY_PASSAGE).incidents)
        if found >= incidents:
            return news
        passages = round(passages * min(3, 1.02 * incidents / found))


def _run(owner: Visitor, collection: Collection, parameters: dict[str, int]) -> tuple[str, int]:
    imported = owner.wait_for(owner.upload(1, "in.json", encode_collection(collection))["id"])
    collection_id = imported["result"]["collections"][0]["id"]
    started = owner.api(f"collections/{collection_id}/runs/", {"parameters": parameters})
    result = owner.wait_for(started["id"])["result"]
    return f"/networks/{result['network']}/", result["incidents"]


def _new_page(browser: Browser, owner: Visitor) -> Page:
    url = owner.site.url
    context = browser.new_context(base_url=url, viewport={"width": 1440, "height": 900})
    context.add_cookies(owner.browser_cookies())
    context.add_init_script(_TIMERS)
    return context.new_page()


def _load(page: Page, path: str) -> float:
    page.wait_for_timeout(SETTLING_MS)
    page.goto(path)
    return _awaited(page, "loadedAt")


def _interactions(page: Page, has_topics: bool) -> list[float]:
    def timed(act: Callable[..., None], *arguments: str) -> float:
        page.evaluate("window.took = 0")
        act(*arguments)
        return _awaited(page, "took")

    times = []
    for number in range(10):
        if has_topics:
            times.append(timed(page.locator("[data-topic]").nth(number).click))
        cards = page.locator("[data-card]")
        times += [timed(cards.nth(n % cards.count()).click) for n in (number, number + 11)]
    for text in SEARCHES:
        times.append(timed(page.get_by_label("Search incidents").fill, text))
        times.append(timed(page.get_by_label("Search incidents").fill, ""))
    return times


def _awaited(page: Page, name: str) -> float:
    return page.evaluate(
        f"new Promise(function check(done) {{ window.{name} ? done(window.{name}) : "
        "setTimeout(check, 20, done) })"
    )


def _accessibility(page: Page, networks: list[str]) -> Figures:
    views = ["", "?view=list", "?incident=i2", "?incident=i1&to=i2"]
    starts = [*(network + view for network in networks for view in views), "/"]
    found = [violations(page) for _ in pages_from(page, starts)]
    page.context.clear_cookies()
    found += [violations(page) for _ in pages_from(page, ["/sign-in/"])]
    for each in (each for own in found for each in own):
        print(each, file=sys.stderr)
    return {"axe_pages": len(found), "axe_violations": sum(map(len, found))}
