"""Hill-climbing (Feng and Allan, section 5.3)."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.inspect import type_info
from msgspec.structs import replace

from incidentweave.collection import Collection
from incidentweave.incidents.draft import Task
from incidentweave.incidents.parameters import Parameters
from incidentweave.incidents.systems import System
from incidentweave.measures.averages import average, for_averaging
from incidentweave.measures.network_scores import Scores, score
from incidentweave.progress import silent


class Trial:
    """One system on one collection. Folds try much the same settings, so scores are kept."""

    def __init__(
        self, system: System, collection: Collection, given_relevant: bool, seed: int = 0
    ) -> None:
        self.gold = collection.require_gold()
        self.task = Task.of(collection, given_relevant, seed)
        self.threader = system.threader(self.task)
        self._scores: dict[Parameters, Scores] = {}

    def scores(self, parameters: Parameters) -> Scores:
        if parameters not in self._scores:
            network = self.threader.draft(parameters, silent).network()
            self._scores[parameters] = for_averaging(score(self.gold, network), self.gold)
        return self._scores[parameters]


def values_to_try(system: System) -> dict[str, Sequence[float]]:
    fields = type_info(system.parameters).fields  # type: ignore[attr-defined]
    return {each.name: each.type.extra["tried"] for each in fields if each.type.extra}


def hill_climb(
    system: System,
    trials: Sequence[Trial],
    objective: str,
    on_step: Callable[[], None] = lambda: None,
) -> Parameters:
    """Set one parameter at a time to its best value, until no single change gains anything.

    It starts from neutral values and not from the defaults, which may have been tuned on the
    collection that is held out. Mean_cluster breaks ties, and so leads off a plateau.
    """
    choices = values_to_try(system)
    if all(trial.task.given is not None for trial in trials):
        choices.pop("filter_threshold", None)
    start = {name: 0 if 0 in each else each[len(each) // 2] for name, each in choices.items()}
    best = system.parse(start)

    def merit(parameters: Parameters) -> tuple[float, ...]:
        on_step()
        scores = [trial.scores(parameters) for trial in trials]
        return tuple(round(mean_of(scores, key) or 0, 9) for key in (objective, "mean_cluster"))

    settled = None
    while best != settled:
        settled = best
        for name, values in choices.items():
            best = max([best, *(replace(best, **{name: value}) for value in values)], key=merit)
    return best


def mean_of(scores: Iterable[Scores], key: str) -> float | None:
    return average(getattr(each, key) for each in scores)
