"""A reading study, from its design to its results. Its participants are simulated."""

import re
from itertools import islice
from random import Random
from statistics import median

import requests

from benchmarks.meters import seconds_of
from benchmarks.pages.project import Project
from benchmarks.pages.stopwatch import Stopwatch
from incidentweave.collection import Collection
from tools.live_site import PATIENCE_SECONDS

PARTS, PARTICIPANTS, QUESTIONS = 2, 20, 10
SIMILARITIES = [0.3, 0.5, 0.8]
ANSWERS = ["right"] * 6 + ["", "wrong"]


def time_study(watch: Stopwatch, project: Project, scale: int) -> None:
    parts = [
        {"collection": pk, "questions": _questions_on(each), "similarities": SIMILARITIES}
        for pk, each in islice(project.with_gold.items(), PARTS * scale)
    ]
    design = {"name": "Study", "readings_each": 1, "collections": parts}
    study = watch.post("study_design", f"{project.path}/studies/", design)
    path = f"studies/{study['id']}"
    watch.submit("study_design", f"{path}/", {"action": "degrade", "targets": "30, 50, 80"})
    watch.view_both("studies", f"{project.path}/studies/")
    watch.view_both("study", f"{path}/")
    links = re.findall(r'href="/(study-parts/[^"]+)"', watch.send("GET", f"{path}/").text)
    watch.view("study_questions", links[0])
    watch.view("study_preview", links[-1])
    watch.submit("study_opening", f"{path}/", {"action": "open"})

    chance, link = Random(0), watch.owner.site.url + study["link"]
    times = [seconds_of(_take_part, link, chance) for _ in range(PARTICIPANTS * scale)]
    watch.note("study_taking", "page", median(times))
    watch.view("study_participants", f"{path}/participants/", f"{path}/answers/")
    watch.view("study_grading", f"{path}/grading/")
    times, page = [], watch.send("GET", f"{path}/grading/").text
    while waiting := re.search(r'to grade.*?name="question" value="(\d+)"', page, re.DOTALL):
        verdict = {"question": waiting[1], "key": "wrong", "verdict": "wrong"}
        response = watch.send("POST", f"{path}/grading/", data=verdict)
        times.append(response.elapsed.total_seconds())
        page = response.text
    watch.note("study_grade", "page", median(times))
    watch.view_both("study_results", f"{path}/results/", is_cached=True)


def _questions_on(collection: Collection) -> list[dict[str, object]]:
    passages = collection.require_gold().relevant[:QUESTIONS]
    return [{"text": "What?", "accepted": ["right"], "passages": [each]} for each in passages]


def _take_part(link: str, chance: Random) -> None:
    """Agree, practise, start the clock, and hand in every answer."""
    session = requests.Session()
    session.trust_env = False  # no proxy

    def post(url: str, **fields: str) -> requests.Response:
        response = session.post(url, fields, timeout=PATIENCE_SECONDS)
        response.raise_for_status()
        return response

    url = post(link).url
    [reading] = re.findall(r'name="start" value="(\d+)"', post(url, practice="41").text)
    fields = re.findall(r'id="answer-(\d+)"', post(url, start=reading).text)
    answers = {field: chance.choice(ANSWERS) for field in fields}
    counts = dict.fromkeys(["typed_at", "find_attempts", "seconds_away"], "0")
    post(f"{url}{reading}/", **answers, **counts, is_finished="true")
