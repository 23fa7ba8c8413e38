from collections.abc import Hashable, Iterable
from typing import Annotated

from msgspec import Meta

from incidentweave.errors import InputError

# Long enough for a URL used as an id, and short enough for a database index.
MAX_IDENTIFIER_LENGTH = 500
Identifier = Annotated[str, Meta(min_length=1, max_length=MAX_IDENTIFIER_LENGTH)]


def require_distinct(values: Iterable[Hashable], what: str) -> None:
    seen = set()
    for value in values:
        if value in seen:
            raise InputError(f"duplicate {what} {value!r}")
        seen.add(value)
