"""How the shipped models are trained. Dev files never are, so that they can be scored."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

import numpy as np
from msgspec import json
from msgspec.structs import asdict, replace
from threadpoolctl import threadpool_limits

from benchmarks.corpora import collections_in
from benchmarks.word_lists import write_places, write_words
from incidentweave.collection import Collection
from incidentweave.errors import InputError
from incidentweave.experiments.step_one import training_set
from incidentweave.incidents.classifiers import CLASSIFIERS_FILE, Classifier
from incidentweave.incidents.parameters import ClassifierName
from incidentweave.incidents.weave.articles import Articles
from incidentweave.incidents.weave.cues import Cues
from incidentweave.incidents.weave.lessons import Lesson
from incidentweave.incidents.weave.model import MODEL_FILE, Model, write_model
from incidentweave.incidents.weave.passage_filter import fit_filter, fit_setting
from incidentweave.incidents.weave.training import seen_in, train_scorers
from incidentweave.network import Incident
from incidentweave.text.actions import ACTIONS, actions_in
from incidentweave.text.terms import words

# WikiEvents leaves many violent passages unmarked, so its "no" counts for less.
_WIKIEVENTS_NO = 0.5
_TEXT_FOR_WORDS = (
    "storyline/t17/*",
    "storyline/entities/*",
    "threading/gvc/*-train-*",
    "threading/wikievents/*-train-*",
)
_LEGAL_STEPS = "arrest", "charge", "trial", "verdict", "sentence"


class Recipe:
    def __init__(self, data: Path) -> None:
        self.gvc, self.subevents, self.wikievents = (
            list(collections_in(data, f"threading/{name}/*-train-*"))
            for name in ("gvc", "gvc-subevents", "wikievents")
        )
        self.esc = list(collections_in(data, "threading/esc/*"))
        local, world = (
            [Cues(Articles(list(each.passages()))) for each in corpus]
            for corpus in (self.gvc, self.wikievents)
        )
        self._setting = fit_setting(local, world)
        self._gvc, self._subevents, self._wikievents = (
            [Lesson(each, self._setting) for each in corpus]
            for corpus in (self.gvc, map(_with_legal_steps, self.subevents), self.wikievents)
        )
        self._esc = [Lesson(_as_one_topic(each), self._setting) for each in self.esc]
        answers = [each.answers() for each in self._gvc]
        answers += [each.answers(_WIKIEVENTS_NO) for each in self._wikievents]
        self._filter = fit_filter(answers)

    def weave(self, held_out: Sequence[Collection] = ()) -> Model:
        """`held_out` are ESC topics to leave out."""
        names = {each.name for each in held_out}
        esc = [each for each in self._esc if each.collection.name not in names]
        scorers = train_scorers([*self._gvc, *esc], [*self._subevents, *esc], esc)
        seen = seen_in([*self._gvc, *self._wikievents, *esc])
        return Model(setting=self._setting, filter=self._filter, seen=seen, **asdict(scorers))

    def classifiers(self) -> dict[ClassifierName, Classifier]:
        examples, homes, _ = training_set([*self.gvc, *self.wikievents])
        rows = np.arange(len(homes))
        return {name: examples.fit(name, rows) for name in get_args(ClassifierName)}


def rebuild(argv: Sequence[str]) -> int:
    """`./run rebuild`: everything in incidentweave/data but the lexicon of actions."""
    parser = argparse.ArgumentParser(prog="./run rebuild", description=rebuild.__doc__)
    parser.add_argument("--data", required=True, type=Path, help="see docs/benchmarks.md")
    data = parser.parse_args(argv).data
    try:
        corpora = [
            [document for each in collections_in(data, pattern) for document in each.documents]
            for pattern in _TEXT_FOR_WORDS
        ]
        write_places()
        write_words(corpora)
        with threadpool_limits(1):
            recipe = Recipe(data)
            write_model(recipe.weave(), MODEL_FILE)
            CLASSIFIERS_FILE.write_bytes(
                json.format(json.encode(recipe.classifiers()), indent=1) + b"\n"
            )
    except InputError as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 1
    return 0


def _as_one_topic(collection: Collection) -> Collection:
    assert collection.gold
    incidents = tuple(replace(each, topic="all") for each in collection.gold.incidents)
    return replace(collection, gold=replace(collection.gold, incidents=incidents))


def _with_legal_steps(collection: Collection) -> Collection:
    """GVC marks no arrests or trials, and files "charged with murder" under the death.

    Such passages are moved to an incident for their step, so that weave learns to keep them apart.
    """
    assert collection.gold
    texts = {passage.reference: passage.text for passage in collection.passages()}
    groups = defaultdict(list)
    for incident in collection.gold.incidents:
        shooting = incident.label.rpartition(" ")[2]
        for ref in incident.passages:
            kinds = (ACTIONS[kind].name for _, kind in actions_in(words(texts[ref])))
            step = next((kind for kind in kinds if kind in _LEGAL_STEPS), None)
            groups[f"{step} {shooting}" if step else incident.id].append(ref)
    incidents = tuple(Incident(name, tuple(refs)) for name, refs in groups.items())
    return replace(collection, gold=replace(collection.gold, incidents=incidents))
