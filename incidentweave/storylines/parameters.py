"""Each system's parameters, as plain data that the site can show without loading the system."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

_Sweeps = Annotated[
    int, Meta(ge=1, le=5000, description="How often the sampler visits each sentence.")
]


class Parameters(Struct, frozen=True, forbid_unknown_fields=True):
    """For a system that has none."""


class ChieuParameters(Parameters, frozen=True):
    window: Annotated[
        int, Meta(ge=0, le=60, description="The days each side in which reports count as near.")
    ] = 3
    measure: Annotated[
        Literal["both", "interest", "burstiness"], Meta(description="What ranks the sentences.")
    ] = "both"


class LdaParameters(Parameters, frozen=True):
    topics: Annotated[int, Meta(ge=1, le=200, description="The number of topics.")] = 40
    sweeps: _Sweeps = 100


class MeaParameters(Parameters, frozen=True):
    global_aspects: Annotated[
        int, Meta(ge=1, le=100, description="Sub-events that run through the whole story.")
    ] = 20
    local_aspects: Annotated[
        int, Meta(ge=1, le=100, description="Sub-events that belong to a few days.")
    ] = 20
    window: Annotated[
        int, Meta(ge=1, le=14, description="The days with news that one time window covers.")
    ] = 3
    sweeps: _Sweeps = 500


class MeaOptParameters(MeaParameters, frozen=True):
    chi: Annotated[
        float,
        Meta(ge=0, le=1, description="Room for local aspects: above 0.5 more, and below it less."),
    ] = 0.5
