"""The threading systems, and the one function that runs any of them."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from incidentweave.collection import Collection
from incidentweave.errors import InputError
from incidentweave.incidents.parameters import BaselineParameters
from incidentweave.network import Network
from incidentweave.progress import Progress, silent


class System(Struct, frozen=True):
    name: str
    description: str
    module: str  # holds run(passages, parameters, progress); loaded on first use, as numba is slow
    parameters: type[Struct]
    max_passages: int

    def parse(self, values: Mapping[str, Any]) -> Struct:
        """Check parameter values, which may be text, and fill in the defaults."""
        try:
            return msgspec.convert(values, self.parameters, strict=False)
        except msgspec.ValidationError as error:
            names = ", ".join(self.parameters.__struct_fields__)
            cause = str(error).replace("`$.", "`")
            raise InputError(f"bad parameter: {cause} ({self.name} takes {names})") from None

    def parameter_schema(self) -> dict[str, dict[str, Any]]:
        """The JSON Schema of each parameter: its type, range, default and description."""
        return msgspec.json.schema(self.parameters)["$defs"][self.parameters.__name__]["properties"]

    def check_size(self, passages: int) -> None:
        if passages > self.max_passages:
            raise InputError(
                f"{self.name} takes at most {self.max_passages:,} passages, and this collection "
                f"has {passages:,}; split it into smaller ones"
            )


SYSTEMS = {
    system.name: system
    for system in [
        System(
            name="baseline",
            description="Groups passages by the words they share, and links groups that are "
            "alike, from the first reported to the later (Feng and Allan, section 5.1). "
            "It takes every passage as on subject.",
            module="incidentweave.incidents.baseline",
            parameters=BaselineParameters,
            max_passages=100_000,
        )
    ]
}
DEFAULT_SYSTEM = "baseline"
NO_GOLD_TO_GIVE = "step 1 cannot be given, because the collection has no gold"


def find_system(name: str) -> System:
    if name not in SYSTEMS:
        raise InputError(f"there is no system called {name!r}; choose from {', '.join(SYSTEMS)}")
    return SYSTEMS[name]


def thread(
    collection: Collection,
    system: str = DEFAULT_SYSTEM,
    *,
    parameters: Mapping[str, Any] | None = None,
    given_relevant: bool = False,
    progress: Progress = silent,
) -> Network:
    """Build a network of incidents.

    With `given_relevant`, step 1 is taken from `gold.relevant`. A system sees only passages, so
    nothing else of the gold can reach it.
    """
    chosen = find_system(system)
    settings = chosen.parse(parameters or {})
    passages = list(collection.passages())
    if given_relevant:
        if collection.gold is None:
            raise InputError(NO_GOLD_TO_GIVE)
        relevant = set(collection.gold.relevant)
        passages = [passage for passage in passages if passage.reference in relevant]
    chosen.check_size(len(passages))
    network = Network(links=())
    if passages:
        network = import_module(chosen.module).run(passages, settings, progress)
    return replace(
        network.with_topics(),
        collection=collection.name,
        system=system,
        parameters=asdict(settings) | {"given_relevant": given_relevant},
    )
