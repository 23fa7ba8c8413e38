"""Hill-climbing (Feng and Allan, section 5.3)."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from msgspec.inspect import type_info
from msgspec.structs import replace

from incidentweave.collection import Collection
from incidentweave.experiments.spreading import Spread, in_turn
from incidentweave.incidents import three_stage
from incidentweave.incidents.draft import Task, Threader
from incidentweave.incidents.parameters import Parameters
from incidentweave.incidents.systems import System
from incidentweave.measures.averages import average, for_averaging
from incidentweave.measures.network_scores import Scores, score
from incidentweave.progress import Progress, part_of, silent

_PIECES = 8  # of each step, at most: every piece that is shared costs two writes


class Trial:
    """One system on one collection. Folds try much the same settings, so scores are kept."""

    def __init__(
        self,
        system: System,
        collection: Collection,
        given_relevant: bool,
        seed: int = 0,
        chances: np.ndarray | None = None,  # three-stage's step 1, if not its shipped classifier's
    ) -> None:
        self.gold = collection.require_gold()
        self.task = Task.of(collection, given_relevant, seed)
        self.known: dict[Parameters, Scores] = {}
        self._system, self._chances = system, chances

    @cached_property
    def _threader(self) -> Threader:
        threader = self._system.threader(self.task)
        if self._chances is not None and isinstance(threader, three_stage.Threader):
            threader.use_scores("boostexter", self._chances)
        return threader

    def scores(self, parameters: Parameters) -> Scores:
        if parameters not in self.known:
            self.known[parameters] = self.measure(parameters)
        return self.known[parameters]

    def measure(self, parameters: Parameters) -> Scores:
        network = self._threader.draft(parameters, silent).network()
        return for_averaging(score(self.gold, network), self.gold)


class Climb(NamedTuple):
    objective: str
    held_out: Trial | None = None


def values_to_try(system: System) -> dict[str, Sequence[float]]:
    fields = type_info(system.parameters).fields  # type: ignore[attr-defined]
    return {each.name: each.type.extra["tried"] for each in fields if each.type.extra}


def hill_climb(system: System, trials: Sequence[Trial], objective: str) -> Parameters:
    return climb_together(system, trials, [Climb(objective)])[0]


def climb_together(
    system: System,
    trials: Sequence[Trial],
    climbs: Sequence[Climb],
    progress: Progress = silent,
    spread: Spread = in_turn,
) -> list[Parameters]:
    """Set one parameter at a time to its best value, until no single change gains anything.

    It starts from neutral values and not from the defaults, which may have been tuned on the
    collection that is held out. Mean_cluster breaks ties, and so leads off a plateau.
    The climbs keep in step, so that each setting is scored once, a collection at a time.
    """
    choices = values_to_try(system)
    if all(trial.task.given is not None for trial in trials):
        choices.pop("filter_threshold", None)
    start = {name: 0 if 0 in each else each[len(each) // 2] for name, each in choices.items()}
    bests = [system.parse(start)] * len(climbs)
    settled, done = None, 0.0
    while bests != settled:
        settled = bests
        # Nobody knows how many passes it will take, so each has two fifths of the share left.
        step = 0.4 * (1 - done) / max(len(choices), 1)
        for name, values in choices.items():
            options = [[best, *(replace(best, **{name: v}) for v in values)] for best in bests]
            wanted = list(dict.fromkeys(each for own in options for each in own))
            _score_all(trials, wanted, part_of(progress, done, done := done + step), spread)
            bests = [_best(own, trials, climb) for own, climb in zip(options, climbs, strict=True)]
    return bests


def mean_of(scores: Iterable[Scores], key: str) -> float | None:
    return average(getattr(each, key) for each in scores)


def _best(options: list[Parameters], trials: Sequence[Trial], climb: Climb) -> Parameters:
    def merit(parameters: Parameters) -> tuple[float, ...]:
        scores = [trial.known[parameters] for trial in trials if trial is not climb.held_out]
        keys = climb.objective, "mean_cluster"
        return tuple(round(mean_of(scores, key) or 0, 9) for key in keys)

    return max(options, key=merit)


def _score_all(
    trials: Sequence[Trial], wanted: list[Parameters], progress: Progress, spread: Spread
) -> None:
    groups = (trials[start::_PIECES] for start in range(_PIECES))
    pieces = [[(t, each) for t in own for each in wanted if each not in t.known] for own in groups]
    pieces = [each for each in pieces if each]

    def work(number: int, report: Progress) -> list[Scores]:
        found: list[Scores] = []
        for trial, parameters in pieces[number]:
            report(len(found) / len(pieces[number]), "Tuning")
            found.append(trial.measure(parameters))
        return found

    for piece, found in zip(pieces, spread(work, len(pieces), list[Scores], progress), strict=True):
        for (trial, parameters), scores in zip(piece, found, strict=True):
            trial.known[parameters] = scores
