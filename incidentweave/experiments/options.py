"""What an experiment or a training may be asked for. It loads no algorithm, so pages can check."""

from collections.abc import Sequence
from typing import Literal, get_args

from msgspec import Struct

from incidentweave.errors import InputError
from incidentweave.incidents.systems import System, find_system

Objective = Literal["mean_all", "sq_sim"]
OBJECTIVES: tuple[Objective, ...] = get_args(Objective)
MAX_TRAINING_PASSAGES = 100_000
# Tuning tries hundreds of settings for each collection, and keeps similarities for all of them.
MAX_PASSAGES, MAX_COLLECTION_PASSAGES, MAX_COLLECTIONS = 30_000, 2_000, 100


class Plan(Struct, frozen=True, kw_only=True):
    systems: tuple[str, ...] = ("three-stage",)
    objectives: tuple[Objective, ...] = OBJECTIVES
    given_relevant: bool = False
    seed: int = 0

    def compared(self) -> list[System]:
        """The baseline comes first, since the others are tested against it."""
        return [find_system(name) for name in dict.fromkeys(("baseline", *self.systems))]

    def check(self, passages: Sequence[int], on_subject: Sequence[int]) -> None:
        """Each list has a count for each collection."""
        if not 2 <= len(passages) <= MAX_COLLECTIONS:
            raise InputError(f"an experiment needs 2 to {MAX_COLLECTIONS} collections with gold")
        _check_total(passages, MAX_PASSAGES)
        if (largest := max(on_subject if self.given_relevant else passages)) > (
            MAX_COLLECTION_PASSAGES
        ):
            raise InputError(
                f"an experiment threads at most {MAX_COLLECTION_PASSAGES:,} passages of a "
                f"collection, and one has {largest:,}; leave it out"
            )


def check_training(passages: Sequence[int]) -> None:
    _check_total(passages, MAX_TRAINING_PASSAGES)


def _check_total(passages: Sequence[int], limit: int) -> None:
    if sum(passages) > limit:
        raise InputError(
            f"these collections have {sum(passages):,} passages, and the limit is {limit:,}; "
            "choose fewer"
        )
