"""Filters for pages that show networks."""

from typing import Any

import msgspec
from django import template

from annotation.models import Network
from incidentweave.experiments.tables import Table
from incidentweave.incidents.systems import SYSTEMS

register = template.Library()


@register.filter
def run_settings(network: Network) -> str:
    """How a run differs from its system's defaults."""
    used = network.parameters
    schemas = SYSTEMS[network.system].parameter_schema()
    defaults = {name: schema["default"] for name, schema in schemas.items()} | {"seed": 0}
    changes = [
        f"{name.replace('_', ' ')} {used[name]}"
        for name, default in defaults.items()
        if used.get(name, default) != default
    ]
    given = "step 1 from the gold" if used.get("given_relevant") else None
    return " · ".join(filter(None, [used.get("model"), given, *changes])) or "default settings"


@register.filter
def as_table(stored: dict[str, Any]) -> Table:
    return msgspec.convert(stored, Table)
