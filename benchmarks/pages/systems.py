"""Runs and storylines: making them, reading them, scoring them, and experiments on them."""

from benchmarks.pages.project import Project
from benchmarks.pages.stopwatch import Stopwatch, id_in

SYSTEMS_IN_RESULTS = "weave", "baseline", "story"
STORYLINE_SYSTEMS = ["weave", "random"]


def time_runs(watch: Stopwatch, project: Project) -> int:
    """Returns the id of weave's network of the story."""
    story = project.story_path
    spare = watch.job("run", f"{story}/", data={"system": "weave"})["network"]
    watch.once("delete_run", "api", lambda: watch.owner.delete(f"networks/{spare}/"))
    return watch.job("run", f"api/{story}/runs/", json={})["network"]


def time_reader(watch: Stopwatch, project: Project, run: int, gold: int) -> None:
    story = project.story_path
    for feature, network in (("reader", run), ("gold_reader", gold)):
        path = f"networks/{network}"
        watch.view(feature, f"{path}/", f"{path}/incidents/", is_cached=True)
    watch.view("reader_incident", f"networks/{run}/?incident=i1")
    watch.view("reader_list", f"networks/{run}/?view=list")
    watch.view("reader_search", f"networks/{run}/?q=homs", is_cached=True)
    watch.view("reader_suggestions", f"networks/{run}/suggestions/", is_cached=True)
    started = watch.start(f"api/{story}/runs/", json={"system": "baseline"})
    for feature, other in (("gold", gold), ("runs", watch.finish(started)["network"])):
        page = f"{story}/compare/?network={run}&reference={other}"
        route = f"networks/{run}/scores/?reference={other}"
        watch.view(f"compare_{feature}", page, route, is_cached=True)


def time_results(watch: Stopwatch, project: Project) -> None:
    """The API has each run's scores, and no table of them all."""

    def run_everywhere() -> None:
        started = [
            watch.start(f"api/collections/{pk}/runs/", json={"system": system})
            for system in SYSTEMS_IN_RESULTS
            for pk in project.with_gold
        ]
        for job in reversed(started):
            watch.finish(job)

    watch.once("runs_on_gold", "api", run_everywhere)
    watch.view("results", f"{project.path}/results/", is_cached=True)
    watch.view("results_by_topic", f"{project.path}/results/?level=topic", is_cached=True)


def time_storylines(watch: Stopwatch, project: Project) -> int:
    """Returns the id of one that weave wrote."""
    story = project.story_path
    watch.job("storyline_run", f"{story}/storylines/", data={"system": "weave"})
    written = watch.job("storyline_run", f"api/{story}/storylines/", json={})["storyline"]
    path = f"storylines/{written}"
    watch.view_both("storylines", f"{story}/storylines/")
    watch.view_both("storyline", f"{path}/", is_cached=True)
    watch.view("storyline_scores", f"{path}/beside/", f"{path}/scores/", is_cached=True)
    watch.post("new_reference", f"{story}/references/", {"copy_of": written})
    own = f"storylines/{id_in(watch.submit('new_reference', f'{path}/copy/', {}).url)}"
    watch.view("editor", f"{own}/edit/", f"{own}/lines/")
    watch.view("editor_search", f"{own}/edit/?search=protest")
    line = {"key": "1", "id": "new", "date": "2011-03-15", "text": "Protests begin."}
    watch.post("editor_save", f"{own}/lines/", line)
    return written


def time_experiments(watch: Stopwatch, project: Project) -> None:
    """These jobs are long, and the same from a page, so each is done once, by the API."""
    path, golds = project.path, {"collections": list(project.with_gold)}
    for feature, route, body in [
        ("experiment", "experiments", golds),
        ("storyline_comparison", "storyline-comparisons", {"systems": STORYLINE_SYSTEMS}),
    ]:
        watch.job(feature, f"api/{path}/{route}/", json=body)
        job = watch.owner.api(f"{path}/jobs/")["results"][0]["id"]
        watch.view(f"{feature}s", f"{path}/{route}/", f"{path}/jobs/")
        watch.view(f"{feature}_tables", f"{route}/{job}/", f"jobs/{job}/tables/tables.tex")
    watch.job("training", f"api/{path}/models/", json=golds)
    watch.view("models", f"{path}/training/", f"{path}/models/")
