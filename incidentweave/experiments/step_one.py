"""The comparison of passage classifiers (Feng and Allan, Table 4)."""

from collections.abc import Sequence
from typing import get_args

import numpy as np

from incidentweave.collection import Collection
from incidentweave.experiments.spreading import Spread
from incidentweave.experiments.tables import Cell, Row, Table
from incidentweave.incidents.classifiers import Features, TrainingSet, features_of
from incidentweave.incidents.parameters import ClassifierName
from incidentweave.incidents.weave.model import checksum
from incidentweave.measures.averages import average, filter_scores, p_of_no_gain, step_one
from incidentweave.progress import Progress
from incidentweave.text.facts import read_facts

# By classifier: for each collection, the score of each passage.
Chances = dict[ClassifierName, list[np.ndarray]]

_TITLES = {"boostexter": "BoosTexter", "svm": "SVM", "maxent": "MaxEnt"}


def training_set(
    collections: Sequence[Collection],
) -> tuple[TrainingSet, np.ndarray, list[Features]]:
    """The judged passages, a checksum of each one's article, and all passages' features."""
    features, numbers, ngrams, truth, homes = [], [], [], [], []
    for collection in collections:
        passages = list(collection.passages())
        features.append(own := features_of(passages, read_facts(passages)))
        is_judged, on_subject = step_one(collection.require_gold(), collection.references())
        numbers.append(own.numbers[is_judged])
        ngrams += [own.ngrams[row] for row in np.flatnonzero(is_judged)]
        truth.append(on_subject[is_judged])
        sums = {each.id: checksum(each) for each in collection.documents}
        homes += [sums[passages[row].document.id] for row in np.flatnonzero(is_judged)]
    judged = Features(np.vstack(numbers), ngrams)
    return TrainingSet(judged, np.concatenate(truth)), np.array(homes), features


def held_out_scores(
    collections: Sequence[Collection], progress: Progress, spread: Spread
) -> Chances:
    """Each collection is scored by classifiers trained on the others. Empty if none can be."""
    answers = [step_one(each.require_gold(), each.references()) for each in collections]
    if len({*np.concatenate([on_subject[is_judged] for is_judged, on_subject in answers])}) < 2:
        return {}
    progress(0, "Reading passages")
    examples, homes, features = training_set(collections)
    names = get_args(ClassifierName)

    def fold(number: int, report: Progress) -> list[list[float]]:
        # By article, since another collection may hold one of the same.
        is_held_out = np.isin(homes, [checksum(each) for each in collections[number].documents])
        found: list[list[float]] = []
        for name in names:
            report(len(found) / len(names), "Training classifiers")
            classifier = examples.fit(name, np.flatnonzero(~is_held_out))
            found.append(classifier.scores(features[number]).tolist())
        return found

    folds = spread(fold, len(collections), list[list[float]], progress)
    return {name: [np.array(each[n]) for each in folds] for n, name in enumerate(names)}


def classifier_table(collections: Sequence[Collection], chances: Chances) -> Table:
    key, title = "table-4", "Table 4: Passage classifiers"
    if not chances:
        return Table(key, title, "The gold has only one answer for step 1, so none can be trained.")
    answers = [step_one(each.require_gold(), each.references()) for each in collections]
    errors = {
        name: [
            filter_scores(on_subject[is_judged], scores[is_judged] > 0.5).error
            for (is_judged, on_subject), scores in zip(answers, by_collection, strict=True)
        ]
        for name, by_collection in chances.items()
    }
    rows = [
        Row(
            _TITLES[name],
            [
                Cell("Yes" if name == "boostexter" else "No"),
                Cell(average(own), "percent"),
                Cell(p_of_no_gain(own, errors["boostexter"]), "plain"),
            ],
        )
        for name, own in errors.items()
    ]
    note = (
        "Each collection is classified after training on the others. The p-value is of a "
        "one-tailed paired t-test that BoosTexter errs less."
    )
    return Table(key, title, note, ["Reads the text", "Average error", "p-value"], rows)
