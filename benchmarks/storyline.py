"""weave on Timeline17 and Entities, each topic by a model trained here without it."""

import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean

from msgspec.structs import replace
from threadpoolctl import threadpool_limits

from benchmarks import Figures
from benchmarks.storyline_folds import FOLDS, Folds
from incidentweave.collection import Collection
from incidentweave.experiments.storylines import written_by
from incidentweave.measures.storyline_scores import dated_scores, mean_f1
from incidentweave.progress import silent
from incidentweave.storyline import Storyline
from incidentweave.storylines.corpus import Corpus
from incidentweave.storylines.parameters import Parameters
from incidentweave.storylines.tasks import Task
from incidentweave.storylines.weave.model import Model
from incidentweave.storylines.weave.writer import Weave


def measure(data: Path) -> Figures:
    scores, seconds = defaultdict(list), defaultdict(list)
    with threadpool_limits(1):
        folds = Folds(data)
        models = [folds.model_without(fold) for fold in range(FOLDS)]
        for corpus, fold, task, _ in folds.examples:
            start = time.process_time()
            written = _write(task.collection, task, models[fold])
            seconds[corpus].append(time.process_time() - start)
            scores[corpus].append(dated_scores(written, task.reference, folds.stop_words))
            harder = {"no_query": replace(task.collection, query="")}
            if corpus == "t17":
                harder["no_chronologies"] = _without_chronologies(task)
            for name, collection in harder.items():
                written = _write(collection, task, models[fold])
                own = dated_scores(written, task.reference, folds.stop_words)
                scores[f"{corpus}_{name}"].append(own)
    figures: Figures = {
        f"{name}_{measure}": value
        for name, of_tasks in scores.items()
        for measure, value in mean_f1(of_tasks).items()
    }
    for corpus, own_seconds in seconds.items():
        figures[f"{corpus}_tasks"] = len(own_seconds)
        figures[f"{corpus}_cpu_s_per_task"] = fmean(own_seconds)
    return figures


def _without_chronologies(task: Task) -> Collection:
    """Some articles of Timeline17 are timelines themselves, and share lines with the references."""
    corpus = Corpus(task.collection, task.span)
    dated_lines = Counter(corpus.article[list(corpus.labels)].tolist())
    kept = [each for number, each in enumerate(corpus.articles) if dated_lines[number] < 3]
    return replace(task.collection, documents=tuple(kept))


def _write(collection: Collection, task: Task, model: Model) -> Storyline:
    corpus = Corpus(collection, task.span)
    return written_by(Weave(corpus, Parameters(), 0, silent, model), corpus, task.in_dates)
