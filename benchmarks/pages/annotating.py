"""A team's annotation, from the three steps to the gold. Its coders are simulated."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from random import Random
from statistics import median
from typing import Any

from benchmarks.annotator import Annotator
from benchmarks.meters import seconds_of
from benchmarks.pages.project import Project
from benchmarks.pages.stopwatch import Stopwatch
from incidentweave.collection import Collection
from incidentweave.formats.network_json import network_from_data
from incidentweave.network import Network

COLLEAGUES, SAVES = 2, 30
SLIPS = 0.1  # the share of a network's decisions that a coder makes otherwise
_BATCH, _PASSAGES_AT_ONCE = 500, 5000


def time_steps(watch: Stopwatch, project: Project, run: int, person: Annotator) -> None:
    """Everyone annotates everything: much like the run for the story, and else like the gold."""
    story = project.story_path
    threaded = network_from_data(watch.owner.api(f"networks/{run}/file/"))
    work = {pk: (each, each.require_gold()) for pk, each in project.with_gold.items()}
    work[project.story_id] = project.story, threaded
    names = (f"{watch.size}-{number}" for number in range(COLLEAGUES))
    colleagues = [watch.owner.invite(project.id, "annotator", name) for name in names]
    for seed, coder in enumerate([watch.owner, *colleagues]):
        for pk, (collection, network) in work.items():
            decisions = list(_much_like(collection, network, Random(seed)))
            for start in range(0, len(decisions), _BATCH):
                batch = {"kind": "batch", "decisions": decisions[start : start + _BATCH]}
                coder.api(f"collections/{pk}/decisions/", batch)

    for page in ("step/1", "step/2", "step/3", "board"):
        _time_opening(watch, person, project, page.replace("/", ""), page)
    watch.view("step1", api=f"{story}/workbench/")
    watch.view("step2", api=f"{story}/ranking/incidents/")
    watch.view("step3", api=f"{story}/ranking/pairs/")
    watch.view("history", api=f"{story}/decisions/")
    refs = project.story.references()[:SAVES]
    saves: dict[str, list[dict[str, Any]]] = {
        "step1": [{"kind": "judge", "passage": ref, "answer": "yes"} for ref in refs],
        "step2": [{"kind": "group", "passage": ref, "incident": ref} for ref in refs],
        "step3": [
            {"kind": "link", "source": refs[0], "target": ref, "linked": True} for ref in refs[1:]
        ],
        "undo": [{"kind": "undo"}] * SAVES,
    }
    for name, decisions in saves.items():
        sure = {"remove_links": True} if name == "step2" else {}
        times = [seconds_of(watch.owner.api, f"{story}/decisions/", x | sure) for x in decisions]
        watch.note(f"{name}_save", "api", median(times))


def time_review(watch: Stopwatch, project: Project) -> None:
    path, story = project.path, project.story_path
    members = [each["id"] for each in watch.owner.api(f"{path}/members/")["results"]]
    sharing = {"collections": list(project.with_gold), "members": members, "overlap_share": 100}
    watch.submit("assigning", f"{path}/team/", sharing | {"overlap": 1})
    watch.post("assigning", f"{path}/assignments/", sharing | {"overlap": 2})
    watch.view("team", f"{path}/team/", f"{path}/progress/")
    watch.view_both("agreement", f"{story}/agreement/", is_cached=True)
    watch.view_both("project_agreement", f"{path}/agreement/", is_cached=True)
    watch.view("project_disagreements", f"{path}/disagreements/")
    watch.send("POST", f"api/{story}/unblinding/")
    for step in (1, 2, 3):
        watch.view_both(f"disagreements{step}", f"{story}/disagreements/?step={step}")


def time_adjudication(watch: Stopwatch, project: Project, person: Annotator) -> int:
    """Returns the id of the gold."""
    path = f"{project.story_path}/adjudication"
    watch.submit("majority", f"{path}/", {})
    watch.post("majority_again", f"{path}/", {})
    watch.view_both("adjudication", f"{path}/")
    _time_opening(watch, person, project, "draft", "adjudication/step/2")
    watch.view("draft", api=f"{path}/workbench/")
    watch.submit("freezing", f"{path}/gold/", {"leave_ties_out": "on"})
    unsure = {"kind": "judge", "passage": project.story.references()[-1], "answer": "unsure"}
    watch.post("draft_save", f"{path}/decisions/", unsure | {"remove_links": True})
    return watch.post("freezing", f"{path}/gold/", {"leave_ties_out": True})["network"]


def _time_opening(
    watch: Stopwatch, person: Annotator, project: Project, feature: str, page: str
) -> None:
    """In Chromium, until the first item is on the screen."""
    for way in ("first", "page"):
        watch.once(feature, way, partial(person.open, project.story_id, page))


def _much_like(collection: Collection, network: Network, chance: Random) -> Iterator[Any]:
    homes = {ref: each.id for each in network.incidents for ref in each.passages}
    incidents, others = defaultdict(list), []
    for ref in collection.references():
        luck = chance.random()
        if ref in homes and luck > SLIPS:
            incidents[homes[ref] if luck > 2 * SLIPS else ref].append(ref)
        else:
            others.append(ref)
    marked = [ref for refs in incidents.values() for ref in refs]
    for answer, refs in (("yes", marked), ("no", others)):
        for start in range(0, len(refs), _PASSAGES_AT_ONCE):
            some = refs[start : start + _PASSAGES_AT_ONCE]
            yield {"kind": "judge", "passages": some, "answer": answer}
    for key, refs in incidents.items():
        yield {"kind": "group", "passages": refs, "incident": key}
    for link in network.strong_links:
        if link.source in incidents and link.target in incidents:
            ends = {"source": link.source, "target": link.target}
            yield {"kind": "link", **ends, "linked": chance.random() > SLIPS}
