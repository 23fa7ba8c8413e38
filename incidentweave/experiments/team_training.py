"""Train weave on a team's gold, and say by cross-validation what that gains."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from msgspec.structs import asdict

from incidentweave.collection import Collection
from incidentweave.errors import InputError, located_in
from incidentweave.experiments.options import check_training
from incidentweave.experiments.tables import Cell, Row, Table
from incidentweave.experiments.tuning import mean_of
from incidentweave.incidents.systems import count_offered, thread
from incidentweave.incidents.weave.lessons import Lesson
from incidentweave.incidents.weave.model import Model, checksum, shipped_model
from incidentweave.incidents.weave.training import MIN_OF_EACH_ANSWER, adapt, has_both_answers
from incidentweave.measures.averages import filter_scores, for_averaging, step_one
from incidentweave.measures.comparison import MEASURES_BY_KEY
from incidentweave.measures.network_scores import Scores, score
from incidentweave.progress import Progress, part_of, silent
from incidentweave.splitting import split_collection
from incidentweave.text.phrasing import counted

FOLDS = 5
_MEANINGS = {key: measure.meaning for key, measure in MEASURES_BY_KEY.items()} | {
    "f1": "Precision and recall in one figure.",
    "precision": "Of the passages that weave keeps, the share that are on subject.",
    "recall": "Of the passages on subject, the share that weave keeps.",
    "error": "The share of passages that it answers wrongly. Lower is better.",
}
_ROWS = {
    "f1": "Step 1, F1",
    "precision": "Step 1, precision",
    "recall": "Step 1, recall",
    "error": "Step 1, error",
    "mean_cluster": "Mean_cluster, step 1 given",
    "mean_all": "Mean_all, step 1 given",
    "link_direction_error": "Direction error, step 1 given",
}


class Training(Struct, frozen=True):
    model: Model  # trained on all of the gold
    table: Table


def train(collections: Sequence[Collection], progress: Progress = silent) -> Training:
    for collection in collections:
        with located_in(collection.name):
            collection.require_gold()
    check_training([count_offered(each, given_relevant=False) for each in collections])
    progress(0, "Reading passages")
    shipped = shipped_model()
    lessons = [Lesson(each, shipped.setting) for each in collections]
    learns_filter = has_both_answers([each.answers() for each in lessons])
    if not learns_filter and not any(each.gold.incidents for each in lessons):
        raise InputError(
            f"the gold needs incidents, or {MIN_OF_EACH_ANSWER} passages on subject and "
            f"{MIN_OF_EACH_ANSWER} off it"
        )
    table = _cross_validate(lessons, learns_filter, part_of(progress, 0.05, 0.8))
    return Training(adapt(shipped, lessons, part_of(progress, 0.8, 1)), table)


def _cross_validate(lessons: Sequence[Lesson], learns_filter: bool, progress: Progress) -> Table:
    shipped = shipped_model()
    parts = list(lessons)
    if len(parts) < FOLDS:
        pieces = (split_collection(each.collection, -(-FOLDS // len(parts))) for each in lessons)
        parts = [Lesson(piece, shipped.setting) for each in pieces for piece in each]
    before, after = Tally(), Tally()
    for fold in range(FOLDS):
        held_out = [
            each for each in parts[fold::FOLDS] if not shipped.seen.includes(each.collection)
        ]
        # An article may be in two collections, and must not be on both sides.
        tested = {checksum(d) for each in held_out for d in each.collection.documents}
        others = [e for e in parts if tested.isdisjoint(map(checksum, e.collection.documents))]
        if held_out and others:
            model = adapt(shipped, others, part_of(progress, fold / FOLDS, (fold + 1) / FOLDS))
            for lesson in held_out:
                before.add(lesson.collection, shipped)
                after.add(lesson.collection, model)
    key, title = "training", "Before and after training"
    if not after.truth:
        return Table(
            key,
            title,
            "There are no scores: that takes articles which weave has not been trained on.",
        )
    figures = before.figures(), after.figures()
    rows = [
        Row(name, [Cell(each[measure]) for each in figures], _MEANINGS[measure])
        for measure, name in _ROWS.items()
        if (learns_filter or "given" in name) and any(each[measure] is not None for each in figures)
    ]
    passages = counted(sum(map(len, after.truth)), "judged passage")
    note = (
        f"On {passages}, in {FOLDS} folds. No article is scored by a model that was trained on it."
    )
    return Table(key, title, note, ["As shipped", "Trained"], rows)


class Tally:
    """One model's results. Step 1 is pooled over passages, and the rest averaged by collection."""

    def __init__(self) -> None:
        self.truth: list[np.ndarray] = []
        self.kept: list[np.ndarray] = []
        self.scores: list[Scores] = []

    def add(self, collection: Collection, model: Model) -> None:
        gold, references = collection.require_gold(), collection.references()
        is_judged, on_subject = step_one(gold, references)
        _, kept = step_one(thread(collection, model=model), references)
        self.truth.append(on_subject[is_judged])
        self.kept.append(kept[is_judged])
        if gold.incidents:
            network = thread(collection, given_relevant=True, model=model)
            self.scores.append(for_averaging(score(gold, network), gold))

    def figures(self) -> dict[str, float | None]:
        of_filter = asdict(filter_scores(np.concatenate(self.truth), np.concatenate(self.kept)))
        return {key: mean_of(self.scores, key) for key in Scores.__struct_fields__} | of_filter
