"""Every feature, by page and by API, through a real server: in a usual project and a large one."""

import tempfile
from pathlib import Path

from benchmarks import Figures
from benchmarks.annotator import annotator_on
from benchmarks.meters import seconds_of
from benchmarks.pages import annotating, exchanging, studying, systems
from benchmarks.pages.stopwatch import Stopwatch
from tools.live_site import LiveSite, Visitor

SCALES = {"usual": 1, "large": 10}


def measure(data: Path) -> Figures:
    with tempfile.TemporaryDirectory() as scratch:
        site = LiveSite(Path(scratch))
        figures: Figures = {"first_start_s": seconds_of(site.start)}
        try:
            owner = Visitor(site)
            figures["first_account_s"] = seconds_of(owner.join, site.set_up_link, "owner")
            sample_run = owner.api("projects/1/jobs/")["results"][0]["id"]
            figures["first_run_s"] = seconds_of(owner.wait_for, sample_run)
            for size, scale in SCALES.items():
                site.stop()  # so that each size starts with nothing in memory
                figures[f"restart_{size}_s"] = seconds_of(site.start)
                figures |= _every_feature(Stopwatch(owner, size), data, scale)
        finally:
            site.stop()
        return figures


def _every_feature(watch: Stopwatch, data: Path, scale: int) -> Figures:
    project = exchanging.time_imports(watch, data, scale)
    run = systems.time_runs(watch, project)
    with annotator_on(watch.owner) as person:
        annotating.time_steps(watch, project, run, person)
        annotating.time_review(watch, project)
        gold = annotating.time_adjudication(watch, project, person)
    systems.time_reader(watch, project, run, gold)
    systems.time_results(watch, project)
    storyline = systems.time_storylines(watch, project)
    systems.time_experiments(watch, project)
    studying.time_study(watch, project, scale)
    exchanging.time_browsing(watch, project)
    exchanging.time_exports(watch, project, run, storyline)
    exchanging.time_archive_and_deletion(watch, project)
    return watch.figures
