"""Each system's parameters, as plain data that the site can show without loading the system."""

from typing import Annotated

from msgspec import Meta, Struct


class BaselineParameters(Struct, frozen=True, forbid_unknown_fields=True):
    """The default thresholds are the ones that `./run bench baseline` tunes on ESC."""

    cluster_threshold: Annotated[
        float,
        Meta(ge=0, le=1, description="Groups merge while they are more alike than this."),
    ] = 0.1
    link_threshold: Annotated[
        float,
        Meta(ge=0, le=1, description="Incidents are linked when they are more alike than this."),
    ] = 0.0
    max_links_in: Annotated[
        int,
        Meta(ge=0, le=100, description="The most links that may lead to one incident."),
    ] = 20
