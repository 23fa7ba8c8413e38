"""Time the main job through a real server, on a small collection and on a large one."""

import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks import Figures
from benchmarks.corpora import real_news
from benchmarks.meters import seconds_of
from incidentweave.collection import Collection
from incidentweave.formats.collection_json import write_collection
from tools.live_site import MANAGE, LiveSite, Visitor

SIZES = {"small": 200, "large": 20_000}
SAVES = 100


def measure(data: Path) -> Figures:
    with tempfile.TemporaryDirectory() as scratch, LiveSite(Path(scratch)) as site:
        site.stop()
        figures: Figures = {"restart_s": seconds_of(site.start)}
        owner = Visitor(site)
        owner.join(site.set_up_link, "owner")
        owner.wait_for(owner.api("projects/1/jobs/")["results"][0]["id"])
        for size, passages in SIZES.items():
            timings = _main_job(owner, real_news(data, passages))
            figures |= {f"{size}_{key}": value for key, value in timings.items()}
        return figures


def _main_job(owner: Visitor, source: Collection) -> Figures:
    file = owner.site.folder / "news.json"
    write_collection(source, file)
    command = [*MANAGE, "thread", str(file), "--out", str(owner.site.folder / "out")]
    figures: Figures = {"thread_command_s": seconds_of(partial(subprocess.check_output, command))}

    def finish(key: str, start: Callable[[], Any]) -> Any:
        began = time.perf_counter()
        result = owner.wait_for(start()["id"])["result"]
        figures[key] = time.perf_counter() - began
        return result

    project = owner.api("projects/", {"name": source.name})["id"]
    imported = finish("import_s", lambda: owner.upload(project, file.name, file.read_bytes()))
    path = f"collections/{imported['collections'][0]['id']}"
    network = finish("run_s", lambda: owner.api(f"{path}/runs/", {}))["network"]
    other = owner.api(f"{path}/runs/", {"system": "baseline"})
    reference = owner.wait_for(other["id"])["result"]["network"]

    decisions = ({"kind": "judge", "passage": ref, "answer": "yes"} for ref in source.references())
    save = partial(owner.api, f"{path}/decisions/")
    figures["save_ms"] = 1000 * median(
        seconds_of(partial(save, next(decisions))) for _ in range(SAVES)
    )
    for key, page in {
        "collection_page_ms": f"/{path}/",
        "step_data_ms": f"/api/{path}/workbench/",
        "network_page_ms": f"/networks/{network}/",
        "comparison_page_ms": f"/{path}/compare/?reference={reference}&network={network}",
    }.items():
        figures[key] = 1000 * median(seconds_of(partial(owner.get, page)) for _ in range(5))
    return figures
