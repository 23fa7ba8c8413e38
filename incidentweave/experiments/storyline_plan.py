"""What to compare. It is plain data, which the site can check without loading any system."""

from msgspec import Struct

from incidentweave.errors import InputError
from incidentweave.storylines.systems import SYSTEMS, find_system

SWEEP = "figure-4"  # the key of the table in which χ varies


class Plan(Struct, frozen=True):
    systems: tuple[str, ...] = tuple(reversed(SYSTEMS))
    sweeps_chi: bool = True  # if mea-opt is among the systems
    margin: int = 0  # days of articles read beyond each end of a reference
    seed: int = 0

    def __post_init__(self) -> None:
        if not [find_system(name) for name in self.systems]:
            raise InputError("choose at least one system")
        if self.margin < 0:
            raise InputError("the margin cannot be negative")
