"""The arguments and the input files that each command is timed on."""

import csv
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from benchmarks.corpora import as_csv, collections_in, files_in, one_passage_each, real_news
from incidentweave.collection import Collection
from incidentweave.formats.collection_json import write_collection
from incidentweave.formats.labels_csv import encode_labels
from incidentweave.formats.network_json import write_network
from incidentweave.formats.storyline_json import save_storyline
from incidentweave.incidents import systems as threading
from incidentweave.storyline import RankedEntry, Written
from incidentweave.storylines import systems as storylines

Arguments = Sequence[str | Path]
Tasks = dict[str, Arguments]

# Passages, by size. The storyline systems that sample visit each one hundreds of times.
_TO_THREAD = {"small": 200, "large": 20_000}
_TO_CONVERT = _TO_TELL = {"small": 1_500, "large": 150_000}  # A usual topic has 15,000.
_TO_SAMPLE = {"small": 2_000, "large": 20_000}
_SAMPLERS = "mea-opt", "mea-lexrank", "lda-lexrank"
# Collections, by size.
_TO_TUNE_ON = {"small": 2, "large": 20}
_TO_LEARN_FROM = {"small": 1, "large": 10}


def tasks_in(data: Path, folder: Path, size: str) -> Tasks:
    """Write the inputs of one size. Their text is from Entities unless they need gold."""
    folder.mkdir()
    parts = _converting, _threading, _scoring, _agreeing, _learning, _telling, _judging_storylines
    return {
        name.replace("-", "_"): arguments
        for part in parts
        for name, arguments in part(data, folder, size).items()
    }


def _converting(data: Path, folder: Path, size: str) -> Tasks:
    news = real_news(data, _TO_CONVERT[size], "entities").documents
    tasks: Tasks = {}
    for name, documents in ("convert", news), ("convert_one_passage_each", one_passage_each(news)):
        (path := folder / f"{name}.csv").write_bytes(as_csv(documents, "news"))
        tasks[name] = ["convert", path, "--out", folder / "converted.json"]
    return tasks


def _threading(data: Path, folder: Path, size: str) -> Tasks:
    tasks: Tasks = {}
    for name, system in threading.SYSTEMS.items():
        news = _news_file(data, folder, min(_TO_THREAD[size], system.max_passages))
        tasks[f"thread_{name}"] = ["thread", news, "--system", name, "--out", folder / name]
    return tasks


def _scoring(data: Path, folder: Path, size: str) -> Tasks:
    """No corpus has so large a gold, so one system's network stands in for it."""
    news = real_news(data, _TO_THREAD[size], "entities")
    gold = _written(replace(news, gold=threading.thread(news, "story")), folder / "gold.json")
    write_network(threading.thread(news, "baseline"), network := folder / "network.json")
    return {"score": ["score", gold, network]}


def _agreeing(data: Path, folder: Path, size: str) -> Tasks:
    """A team of 8 with 1,700 items or ten times as many, and a crowd of 888."""
    [team], [crowd] = (files_in(data, f"agreement/babe-{name}.csv") for name in ("sg1", "mbic"))
    _, *rows = csv.reader(team.read_text("utf-8").splitlines())
    copies = range(10 if size == "large" else 1)
    labels = ((f"{item}/{n}", coder, label) for n in copies for item, coder, label in rows)
    (path := folder / "labels.csv").write_bytes(encode_labels(labels))
    few = files_in(data, "agreement/fleiss-1971.csv")[0]
    return {
        "agreement": ["agreement", path],
        "agreement_crowd": ["agreement", crowd if size == "large" else few],
    }


def _learning(data: Path, folder: Path, size: str) -> Tasks:
    golds = files_in(data, "threading/gvc-subevents/*.json*")
    subject = files_in(data, "threading/india-police/*.json*")
    golds, subject = golds[: _TO_TUNE_ON[size]], subject[: _TO_LEARN_FROM[size]]
    return {
        "experiment": ["experiment", *golds],
        "train": ["train", *subject, "--out", folder / "model.npz"],
    }


def _telling(data: Path, folder: Path, size: str) -> Tasks:
    tasks: Tasks = {}
    for name in storylines.SYSTEMS:
        news = _news_file(data, folder, (_TO_SAMPLE if name in _SAMPLERS else _TO_TELL)[size])
        out = folder / f"storyline-{name}.json"
        tasks[f"storyline_{name}"] = ["storyline", news, "--system", name, "--out", out]
    return tasks


def _judging_storylines(data: Path, folder: Path, size: str) -> Tasks:
    """The first topic's timeline, or those of all the topics as one."""
    topics = list(collections_in(data, "storyline/entities/*.json*"))
    chosen = topics if size == "large" else topics[:1]
    entries = tuple(entry for topic in chosen for entry in topic.timelines[0].entries)
    timelines = (replace(topics[0].timelines[0], entries=entries),)
    reference = _written(replace(topics[0], timelines=timelines), folder / "reference.json")
    # Each date gets the text of the one before, so that neither dates nor words match outright.
    late = (RankedEntry(each.date, entries[n - 1].text) for n, each in enumerate(entries))
    save_storyline(Written(entries=tuple(late)), storyline := folder / "late.json")
    news = replace(
        real_news(data, _TO_SAMPLE[size] // 2, "entities"), timelines=topics[0].timelines
    )
    return {
        "score_storyline": ["score-storyline", reference, storyline],
        "compare_storylines": ["compare-storylines", _written(news, folder / "compared.json")],
    }


def _news_file(data: Path, folder: Path, passages: int) -> Path:
    path = folder / f"news-{passages}.json"
    return path if path.exists() else _written(real_news(data, passages, "entities"), path)


def _written(collection: Collection, path: Path) -> Path:
    write_collection(collection, path)
    return path
