"""Every system on every corpus. Nothing is scored on text that it was trained or tuned on."""

from collections.abc import Sequence
from pathlib import Path
from typing import get_args

import numpy as np
from msgspec.structs import asdict, replace

from benchmarks import Figures
from benchmarks.corpora import collections_in
from benchmarks.shipped import Recipe
from incidentweave.collection import Collection
from incidentweave.errors import InputError
from incidentweave.experiments.paper import control_scores, leave_one_out
from incidentweave.experiments.tuning import Trial, hill_climb, mean_of, values_to_try
from incidentweave.incidents.parameters import ClassifierName, Parameters
from incidentweave.incidents.systems import SEEN_IN_TRAINING, SYSTEMS, System, thread
from incidentweave.incidents.weave.model import Model
from incidentweave.measures.averages import filter_scores, for_averaging, step_one
from incidentweave.measures.network_scores import Level, Scores, score
from incidentweave.network import Network

ESC_FOLDS = 5
_PAPERS = [system for system in SYSTEMS.values() if system.name != "weave"]
_ESC_KEYS = {
    "mean_all": "mean_all",
    "direction_error": "link_direction_error",
    "mean_cluster": "mean_cluster",
    "sq_sim": "sq_sim",
}


def measure(data: Path) -> Figures:
    recipe = Recipe(data)
    gvc, subevents, wikievents = (
        list(collections_in(data, f"threading/{name}/*-dev-*"))
        for name in ("gvc", "gvc-subevents", "wikievents")
    )
    figures = {
        **_grouping("gvc_topic", recipe.gvc, gvc, "topic"),
        **_grouping("subevent", recipe.subevents, subevents, "incident"),
        **_esc(recipe),
        **_step_one("gvc_filter", gvc, "error"),
        **_step_one("wikievents_filter", wikievents, "f1"),
    }
    three_stage, baseline = (
        figures[f"subevent_mean_cluster_{name}"] for name in ("three_stage", "baseline")
    )
    ratio = three_stage and baseline and three_stage / baseline
    return figures | {"subevent_three_stage_over_baseline": ratio}


def _grouping(
    corpus: str, train: Sequence[Collection], dev: Sequence[Collection], level: Level
) -> Figures:
    """End to end. The paper's systems are tuned on the train files, and weave is as shipped."""
    key = f"{corpus}_mean_cluster"
    of_weave = [score(each.require_gold(), _woven(each), level) for each in dev]
    figures = {key: mean_of(of_weave, "mean_cluster")}
    for system in _PAPERS:
        # These golds have no links, so a paper's system is asked for one incident a topic.
        trials = [Trial(system, _at(level, each), False) for each in train]
        tuned = hill_climb(system, trials, "mean_cluster")
        scores = [Trial(system, _at(level, each), False).scores(tuned) for each in dev]
        figures[f"{key}_{_key(system)}"] = mean_of(scores, "mean_cluster")
        if level == "incident" and system.name == "three-stage":
            figures |= _tuned(corpus, system, tuned)
    controls = control_scores([_at(level, each) for each in dev], given=False)
    for name, scores in zip(("one_cluster", "per_document"), controls, strict=True):
        figures[f"{key}_{name}"] = mean_of(scores, "mean_cluster")
    return figures


def _esc(recipe: Recipe) -> Figures:
    """Step 1 given. weave is trained anew for each fold, and the rest tuned for each topic."""
    of_weave = []
    for fold in range(ESC_FOLDS):
        held_out = recipe.esc[fold::ESC_FOLDS]
        model = recipe.weave(held_out)
        for each in held_out:
            gold = each.require_gold()
            of_weave.append(for_averaging(score(gold, _woven(each, model, given=True)), gold))
    results: dict[str, list[Scores]] = {"": of_weave}
    tuned: Figures = {}
    for system in _PAPERS:
        trials = [Trial(system, each, True) for each in recipe.esc]
        [(results[f"_{_key(system)}"], best)] = leave_one_out(system, trials, ["mean_all"])
        tuned |= _tuned("esc", system, best)
    results["_one_cluster"], results["_per_document"] = control_scores(recipe.esc, given=True)
    return {
        f"esc_{key}{suffix}": mean_of(scores, measure)
        for key, measure in _ESC_KEYS.items()
        for suffix, scores in results.items()
    } | tuned


def _step_one(corpus: str, dev: Sequence[Collection], measure: str) -> Figures:
    """Pooled over judged passages. The baseline keeps them all."""
    outputs = {"": [_woven(each) for each in dev]}
    for name in get_args(ClassifierName):
        at_the_boundary = {"classifier": name, "filter_threshold": 0.5}
        outputs[f"_{name}"] = [thread(c, "three-stage", parameters=at_the_boundary) for c in dev]
    outputs["_baseline"] = [thread(each, "baseline") for each in dev]
    answers = [step_one(each.require_gold(), each.references()) for each in dev]
    is_judged, truth = map(np.concatenate, zip(*answers, strict=True))
    figures = {}
    for suffix, networks in outputs.items():
        pairs = zip(networks, dev, strict=True)
        kept = np.concatenate([step_one(network, each.references())[1] for network, each in pairs])
        scores = filter_scores(truth[is_judged], kept[is_judged])
        figures[f"{corpus}_{measure}{suffix}"] = asdict(scores)[measure]
    return figures


def _woven(collection: Collection, model: Model | None = None, given: bool = False) -> Network:
    network = thread(collection, model=model, given_relevant=given)
    if network.parameters[SEEN_IN_TRAINING]:
        raise InputError(f"weave was trained on articles of {collection.name}")
    return network


def _at(level: Level, collection: Collection) -> Collection:
    gold = collection.require_gold()
    return replace(collection, gold=gold.merged_by_topic()) if level == "topic" else collection


def _tuned(corpus: str, system: System, parameters: Parameters) -> Figures:
    prefix = f"tuned_{corpus}_{_key(system)}"
    return {f"{prefix}_{name}": getattr(parameters, name) for name in values_to_try(system)}


def _key(system: System) -> str:
    return system.name.replace("-", "_")
