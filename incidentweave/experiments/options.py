"""What an experiment or a training may be asked for. It loads no algorithm, so pages can check."""

from collections.abc import Sequence
from typing import Literal, get_args

from msgspec import Struct

from incidentweave.errors import InputError
from incidentweave.incidents.systems import System, find_system

Objective = Literal["mean_all", "sq_sim"]
OBJECTIVES: tuple[Objective, ...] = get_args(Objective)
MAX_PASSAGES = 100_000


class Plan(Struct, frozen=True, kw_only=True):
    systems: tuple[str, ...] = ("three-stage",)
    objectives: tuple[Objective, ...] = OBJECTIVES
    given_relevant: bool = False
    seed: int = 0

    def compared(self) -> list[System]:
        """The baseline comes first, since the others are tested against it."""
        return [find_system(name) for name in dict.fromkeys(("baseline", *self.systems))]

    def check(self, sizes: Sequence[int]) -> None:
        """`sizes` are the passages that each collection offers."""
        if len(sizes) < 2:
            raise InputError("an experiment needs two collections with gold, or more")
        check_total(sizes)
        for system in self.compared():
            system.check_size(max(sizes))


def check_total(sizes: Sequence[int]) -> None:
    if sum(sizes) > MAX_PASSAGES:
        raise InputError(
            f"these collections have {sum(sizes):,} passages, and the limit is {MAX_PASSAGES:,}; "
            "choose fewer"
        )
