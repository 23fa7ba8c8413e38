"""A named system whose parameters are plain data, for commands, forms and the API to check."""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from incidentweave.errors import InputError

_PLAIN_WORDS = {
    "`float`": "a number",
    "`int`": "a whole number",
    "`str`": "text",
    " - at `$.": " for `",
    "Object contains unknown field": "There is none called",
    "Invalid enum value": "There is no choice",
}


class Configurable(Struct, frozen=True, kw_only=True):
    name: str
    description: str
    parameters: type[Struct]
    is_random: bool = False  # whether the seed matters

    def parse(self, values: Mapping[str, Any]) -> Any:
        """Check parameter values, which may be text, and fill in the defaults."""
        try:
            return msgspec.convert(values, self.parameters, strict=False)
        except msgspec.ValidationError as error:
            names = ", ".join(self.parameters.__struct_fields__)
            cause = str(error)
            for term, words in _PLAIN_WORDS.items():
                cause = cause.replace(term, words)
            raise InputError(f"bad parameter: {cause} ({self.name} takes {names})") from None

    def parameter_schema(self) -> dict[str, dict[str, Any]]:
        """The JSON Schema of each parameter: its type, range, default and description."""
        return _properties(self.parameters)


System = TypeVar("System", bound=Configurable)


class Catalogue(dict[str, System]):
    """Systems by name."""

    def __init__(self, *systems: System) -> None:
        super().__init__((each.name, each) for each in systems)

    def find(self, name: str) -> System:
        if name not in self:
            raise InputError(f"there is no system called {name!r}; choose from {', '.join(self)}")
        return self[name]


@cache
def _properties(parameters: type[Struct]) -> dict[str, dict[str, Any]]:
    return msgspec.json.schema(parameters)["$defs"][parameters.__name__]["properties"]
