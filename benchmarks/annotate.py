"""Drive the three steps in Chromium, on a real server and real collections."""

import os
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from benchmarks import Figures
from benchmarks.annotator import Annotator, annotator_at
from benchmarks.corpora import collections_in, real_news
from incidentweave.collection import Collection
from incidentweave.errors import InputError
from incidentweave.incidents.weave.model import shipped_model
from incidentweave.network import Incident

PASSAGES, INCIDENTS, GROUPED_IN_EACH = 5000, 500, 9
TIMED_KEYS, TIMED_PAUSE_MS = 200, 120
HURRIED_KEYS, HURRIED_PAUSE_S = 500, 0.03
ANSWERS = {"y": "yes", "n": "no", "u": "unsure"}

# A message that is posted during an animation frame arrives once that frame has been painted.
# The page tells screen readers of each new item, so that text shows that it has moved on.
_TIME_KEYS = """() => {
  window.times = [];
  const shown = () => document.getElementById("announcer").textContent;
  addEventListener("keydown", ({ timeStamp }) => {
    const [before, channel] = [shown(), new MessageChannel()];
    channel.port1.onmessage = () => times.push(performance.now() - timeStamp);
    const painting = () => channel.port2.postMessage(0);
    const look = () => (shown() === before ? requestAnimationFrame(look) : painting());
    requestAnimationFrame(look);
  }, true);
}"""
_SCRIPT_BYTES = """() => performance.getEntriesByType("resource")
  .filter(({ name }) => /\\.m?js$/.test(name))
  .reduce((sum, { decodedBodySize }) => sum + decodedBodySize, 0)"""
_OFFERED = "() => [...document.querySelectorAll('[data-action=pick]')].map(({ value }) => value)"
# For an incident that is not on offer, this stands in for a search.
_PICK = (
    """(id) => Object.assign(document.querySelector("[data-action=pick]"), { value: id }).click()"""
)


def measure(data: Path) -> Figures:
    news = real_news(data, PASSAGES)
    with tempfile.TemporaryDirectory() as scratch, annotator_at(Path(scratch)) as person:
        return {
            **_step_one(person, news),
            **_hurried(person, news),
            **_later_steps(person, news),
            **_grouping(person, collections_in(data, "threading/gvc-subevents/*-dev-*")),
            **_linking(person, collections_in(data, "threading/esc/*")),
            "load_average": os.getloadavg()[0],
        }


def _timed(person: Annotator, pk: int, step: int, keys: list[str], prefix: str) -> Figures:
    began = time.perf_counter()
    person.open(pk, f"step/{step}")
    opened = time.perf_counter() - began
    person.page.evaluate(_TIME_KEYS)
    for key in islice(cycle(keys), TIMED_KEYS):
        person.page.keyboard.press(key)
        person.page.wait_for_timeout(TIMED_PAUSE_MS)
    person.page.wait_for_function(f"() => times.length === {TIMED_KEYS}")
    middle, high = np.percentile(person.page.evaluate("times"), [50, 95]).tolist()
    return {
        f"{prefix}key_to_paint_p50_ms": middle,
        f"{prefix}key_to_paint_p95_ms": high,
        f"step{step}_open_s": opened,
    }


def _step_one(person: Annotator, news: Collection) -> Figures:
    pk = person.add(news)
    figures = _timed(person, pk, 1, ["y", "n", "n"], "")
    figures["js_kb"] = person.page.evaluate(_SCRIPT_BYTES) / 1000
    saves: list[float] = []
    for ref in news.references()[-TIMED_KEYS:]:
        began = time.perf_counter()
        decision = {"kind": "judge", "passage": ref, "answer": "yes", "key": f"k{len(saves)}"}
        person.visitor.api(f"collections/{pk}/decisions/", decision)
        saves.append(1000 * (time.perf_counter() - began))
    return figures | {"save_p50_ms": float(np.median(saves))}


def _hurried(person: Annotator, news: Collection) -> Figures:
    """The server is killed halfway, and started again while the keys go on."""
    pk, site = person.add(news), person.visitor.site
    person.open(pk, "step/1")
    keys = np.random.default_rng(0).choice(list(ANSWERS), HURRIED_KEYS).tolist()
    with ThreadPoolExecutor() as background:
        began = time.perf_counter()
        for number, key in enumerate(keys):
            if number == HURRIED_KEYS // 2:
                site.crash()
                restart = background.submit(site.start)
            time.sleep(max(0, began + number * HURRIED_PAUSE_S - time.perf_counter()))
            person.page.keyboard.press(key)
        restart.result()
    typed = list(zip(news.references(), map(ANSWERS.get, keys), strict=False))
    stored = [(each["passage"], each["answer"]) for each in person.history(pk)]
    return {
        "keys_lost": (Counter(typed) - Counter(stored)).total(),
        "keys_doubled": (Counter(stored) - Counter(typed)).total(),
        "keys_out_of_place": sum(one != other for one, other in zip(typed, stored, strict=False)),
    }


def _later_steps(person: Annotator, news: Collection) -> Figures:
    """Every passage is on subject, and most are in incidents already."""
    pk, refs = person.add(news), news.references()
    starts = range(0, INCIDENTS * GROUPED_IN_EACH, GROUPED_IN_EACH)
    incidents = [Incident(f"i{n}", tuple(refs[n : n + GROUPED_IN_EACH])) for n in starts]
    person.prepare(pk, refs, incidents)
    grouping = _timed(person, pk, 2, ["Space", "2", "Space", "3"], "step2_")
    return grouping | _timed(person, pk, 3, ["n", "a", "n", "n", "b"], "step3_")


def _grouping(person: Annotator, collections: Iterable[Collection]) -> Figures:
    places = np.array([place for each in collections for place in _replay(person, each)])
    return {
        "step2_top1": float(np.mean(places < 1)),
        "step2_top3": float(np.mean(places < 3)),
        "step2_passages": len(places),
    }


def _replay(person: Annotator, collection: Collection) -> Iterator[int]:
    """Where the page offers the gold incident, for each passage whose incident is made already."""
    if shipped_model().seen.includes(collection):
        raise InputError(f"the model was trained on articles of {collection.name}")
    homes = {ref: x.id for x in collection.require_gold().incidents for ref in x.passages}
    pk, page = person.add(collection), person.page
    person.prepare(pk, list(homes))
    person.open(pk, "step/2")
    made: dict[str, str] = {}
    for home in (homes[ref] for ref in collection.references() if ref in homes):
        if home in made:
            offered = page.evaluate(_OFFERED)
            yield offered.index(made[home]) if made[home] in offered else len(offered)
            page.evaluate(_PICK, made[home])
        else:
            page.keyboard.press("n")
            made[home] = person.history(pk)[-1]["incident"]


def _linking(person: Annotator, collections: Iterable[Collection]) -> Figures:
    """The order of pairs uses no trained weights, so no collection needs to be held out."""
    found = total = 0
    for collection in collections:
        gold, pk = collection.require_gold(), person.add(collection)
        person.prepare(pk, gold.relevant, gold.incidents)
        queue = person.visitor.api(f"collections/{pk}/ranking/pairs/")
        pairs = list(zip(queue["first"], queue["second"], strict=True))
        early = [{queue["incidents"][n] for n in pair} for pair in pairs[: len(pairs) // 2]]
        found += sum({link.source, link.target} in early for link in gold.links or ())
        total += len(gold.links or ())
    return {"step3_links_in_first_half": found / total, "step3_links": total}
