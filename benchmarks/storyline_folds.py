"""The storyline corpora in nine folds, and how the shipped models are trained on them."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from benchmarks.corpora import collections_in
from incidentweave.errors import InputError
from incidentweave.incidents.weave.model import checksum
from incidentweave.storylines.tasks import Task, tasks_of
from incidentweave.storylines.weave.model import Model, write_models
from incidentweave.storylines.weave.training import Lesson, train

FOLDS = 9  # one for each topic of Timeline17
_MARGINS = {"t17": 0, "entities": 7}


class Example(NamedTuple):
    corpus: str
    fold: int
    task: Task
    lesson: Lesson


class Folds:
    def __init__(self, data: Path) -> None:
        stop_list = data / "storyline" / "smart-stopwords.txt"
        if not stop_list.is_file():
            raise InputError(f"{stop_list} is missing")
        self.stop_words = frozenset(stop_list.read_text("utf-8").split())
        self.examples = [
            Example(corpus, number % FOLDS, task, Lesson(task, self.stop_words))
            for corpus, margin in _MARGINS.items()
            for number, collection in enumerate(collections_in(data, f"storyline/{corpus}/*.json*"))
            for task in tasks_of(collection, margin)
        ]

    def model_without(self, fold: int | None) -> Model:
        unseen = [each.task.collection for each in self.examples if each.fold == fold]
        sums = {checksum(article) for collection in unseen for article in collection.documents}
        return train([each.lesson for each in self.examples if each.fold != fold], sorted(sums))


def rebuild(argv: Sequence[str]) -> int:
    """The part of `./run rebuild` that makes incidentweave/data/storyline.npz."""
    parser = argparse.ArgumentParser(prog="./run rebuild")
    parser.add_argument("--data", required=True, type=Path)
    try:
        with threadpool_limits(1):
            folds = Folds(parser.parse_args(argv).data)
            write_models([folds.model_without(fold) for fold in (None, *range(FOLDS))])
    except InputError as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 1
    return 0
