"""From upload to searchable, through a real server, and search in a large project."""

import random
import tempfile
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlencode

from benchmarks import Figures
from benchmarks.corpora import as_csv, one_passage_each, real_news
from benchmarks.meters import seconds_of
from incidentweave.collection import Document
from tools.live_site import LiveSite, Visitor

TIMED_PASSAGES = 50_000
HELD_PASSAGES = 500_000
ROUNDS = 5
QUERIES = 200


def measure(data: Path) -> Figures:
    news = real_news(data, 200_000).documents
    timed = real_news(data, TIMED_PASSAGES).documents
    with tempfile.TemporaryDirectory() as folder, LiveSite(Path(folder)) as site:
        owner = Visitor(site)
        owner.join(site.set_up_link, "lead")

        def new_project() -> int:
            return owner.api("projects/", {"name": "Benchmark"})["id"]

        def seconds_to_import(project: int, documents: Iterable[Document], copy: str) -> float:
            content = as_csv(documents, copy)
            return seconds_of(_import, owner, project, content, copy)

        seconds_to_import(new_project(), timed[:5], "warm")
        rows = one_passage_each(timed)
        large = new_project()
        # The corpus is smaller than the project, so it goes in again under other ids.
        for number, size in enumerate([200_000, 200_000, HELD_PASSAGES - 400_000]):
            seconds_to_import(large, real_news(data, size).documents, f"held{number}")
        paths = (f"/projects/{large}/search/?{query}" for query in _queries(news))
        searches = [seconds_of(owner.get, path) for path in paths]
        # In turns, so that whatever else the machine is doing weighs on both alike.
        rounds = [
            [seconds_to_import(project, timed, f"round{n}") for project in (new_project(), large)]
            for n in range(ROUNDS)
        ]
        empty, full = map(median, zip(*rounds, strict=True))
        saves = _saves_during(owner, lambda: seconds_to_import(large, timed, "beside"))
        one_each = seconds_to_import(new_project(), rows, "rows")
    return {
        "passages_per_s": TIMED_PASSAGES / empty,
        "one_passage_articles_per_s": len(rows) / one_each,
        "large_project_passages_per_s": TIMED_PASSAGES / full,
        "large_project_time_ratio": full / empty,
        "search_p50_ms": 1000 * median(searches),
        "search_p95_ms": 1000 * quantiles(searches, n=20)[-1],
        "save_during_import_p95_ms": 1000 * quantiles(saves, n=20, method="inclusive")[-1],
        "save_during_import_max_ms": 1000 * max(saves),
    }


def _import(owner: Visitor, project: int, content: bytes, source: str) -> None:
    job = owner.wait_for(owner.upload(project, f"{source}.csv", content)["id"])
    found = owner.api(f"projects/{project}/search/?q=said&source={source}&page_size=1")
    if job["state"] != "done" or not found["count"]:
        raise RuntimeError(f"The import did not become searchable: {job}")


def _queries(documents: Iterable[Document]) -> list[str]:
    """Words as they run in the news, so common ones are common here too."""
    chance = random.Random(0)
    sentences = [text for each in documents for text in each.passages if text.count(" ") > 8]
    queries = []
    for number in range(QUERIES):
        words = [word for word in chance.choice(sentences).split() if word.isalpha()] or ["news"]
        start = chance.randrange(len(words))
        some = " ".join(chance.choices(words, k=3))
        kinds = [
            {"q": words[start]},
            {"q": some},
            {"q": f'"{" ".join(words[start : start + 3])}"'},
            {"q": some, "any_word": "true"},
            {"q": some, "since": "2010-01-01", "source": "held"},
        ]
        queries.append(urlencode(kinds[number % len(kinds)]))
    return queries


def _saves_during(owner: Visitor, work: Callable[[], object]) -> list[float]:
    """An annotator answers ten times a second, in the sample collection."""
    annotator = Visitor(owner.site)
    annotator.session.cookies.update(owner.session.cookies)
    passage = annotator.api("collections/1/documents/")["results"][0]["id"] + "#0"
    times: list[float] = []
    with ThreadPoolExecutor() as pool:
        running = pool.submit(work)
        while not running.done():
            answer = ["yes", "no"][len(times) % 2]
            body = {"key": str(len(times)), "kind": "judge", "passage": passage, "answer": answer}
            times.append(seconds_of(annotator.api, "collections/1/decisions/", body))
            time.sleep(0.1)
        running.result()
    return times
