"""Bringing news in, finding it, taking it out, and deleting it."""

from functools import partial
from pathlib import Path

from benchmarks.pages.project import Project, collections_with_gold, long_story
from benchmarks.pages.stopwatch import Stopwatch
from incidentweave.formats import network_sheets
from incidentweave.formats.collection_json import encode_collection

TABLES = ["xlsx", *(f"{name}.csv" for name in network_sheets.TABLES)]
CONFIRMED = {"confirmed": "on"}


def time_imports(watch: Stopwatch, data: Path, scale: int) -> Project:
    story, with_gold = long_story(data, scale), collections_with_gold(data, scale)
    own, spare = (watch.owner.api("projects/", {"name": name})["id"] for name in ("Own", "Spare"))
    file = {"files": ("story.json", encode_collection(story))}
    watch.job("preview", f"projects/{spare}/import/", files=file, data={"preview": ""})
    watch.job("preview", f"api/projects/{spare}/previews/", files=file)
    watch.job("import", f"projects/{spare}/import/", files=file)
    [stored] = watch.job("import", f"api/projects/{own}/imports/", files=file)["collections"]
    files = [("files", (f"{each.name}.json", encode_collection(each))) for each in with_gold]
    imported = watch.job("import_gold", f"api/projects/{own}/imports/", files=files)
    ids = (each["id"] for each in imported["collections"])
    return Project(own, stored["id"], story, dict(zip(ids, with_gold, strict=True)))


def time_browsing(watch: Stopwatch, project: Project) -> None:
    path, story = project.path, project.story_path
    watch.view("projects", "?", "projects/")
    watch.view("project", f"{path}/", f"{path}/collections/")
    watch.view("collection", f"{story}/", f"{story}/networks/")
    watch.view("articles", f"{story}/articles/", f"{story}/documents/")
    watch.view_both("search", f"{path}/search/?q=security+forces")
    watch.view_both("near_duplicates", f"{story}/near-duplicates/")
    watch.submit("selection", f"{path}/search/?q=killed", {"name": "By page", "take": "all"})
    watch.post("selection", f"{path}/selections/", {"q": "killed", "top": None})


def time_exports(watch: Stopwatch, project: Project, run: int, storyline: int) -> None:
    """A page's download buttons lead to the API."""
    story = project.story_path
    watch.view("exports", f"{story}/export/")
    files = {
        "collection_json": f"api/{story}/file/",
        "labels": f"api/{story}/labels/",
        "network_json": f"api/networks/{run}/file/",
        "network_svg": f"networks/{run}/graph.svg?incident=i1",
        "network_html": f"networks/{run}/offline.html",
        "storyline_json": f"api/storylines/{storyline}/file/",
        "storyline_html": f"storylines/{storyline}/offline/",
    }
    for name, route, kinds in [
        ("collection", story, [*TABLES, "articles.csv"]),
        ("network", f"networks/{run}", [*TABLES, "graphml", "cytoscape"]),
        ("storyline", f"storylines/{storyline}", ["timelinejs", "markdown"]),
    ]:
        files |= {f"{name}_{k.replace('.', '_')}": f"api/{route}/export/?as={k}" for k in kinds}
    for name, path in files.items():
        way = "api" if path.startswith("api/") else "page"
        watch.once(f"export_{name}", way, partial(watch.send, "GET", path))


def time_archive_and_deletion(watch: Stopwatch, project: Project) -> None:
    """By page, a whole project is deleted. By API, its long story goes first, then the rest."""
    path = f"{project.path}/archive/"
    watch.once("archive", "page", lambda: watch.send("POST", path))
    archive = watch.once("archive", "api", lambda: watch.send("POST", f"api/{path}")).content
    file = {"file": ("project.zip", archive)}
    first, second = (
        watch.job("restore", route, files=file)["project"]
        for route in ("projects/restore/", "api/archives/")
    )
    watch.submit("delete_project", f"projects/{first}/delete/", CONFIRMED)
    listed = watch.owner.api(f"projects/{second}/collections/")["results"]
    story = max(listed, key=lambda each: each["passage_count"])["id"]
    watch.submit("delete_collection", f"collections/{story}/delete/", CONFIRMED)
    watch.once("delete_collection", "api", lambda: watch.owner.delete(f"{project.story_path}/"))
    watch.once("delete_project", "api", lambda: watch.owner.delete(f"{project.path}/"))
