import math
import re
from typing import Any

from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

_MAX_DEPTH = 20
_TOO_DEEP = "The JSON is nested too deeply."
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


class StorableJSONParser(JSONParser):
    """Refuses JSON that is valid, but that a database could not store or an answer quote."""

    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            data = super().parse(*args, **kwargs)
        except RecursionError:
            raise ParseError(_TOO_DEEP) from None
        _check(data, 0)
        return data


def _check(value: object, depth: int) -> None:
    if depth > _MAX_DEPTH:
        raise ParseError(_TOO_DEEP)
    if isinstance(value, str) and (found := _NOT_TEXT.search(value)):
        raise ParseError(f"Text cannot hold the character U+{ord(found[0]):04X}.")
    if isinstance(value, float) and not math.isfinite(value):
        raise ParseError("A number is too large.")
    if isinstance(value, dict | list):
        for each in (*value, *value.values()) if isinstance(value, dict) else value:
            _check(each, depth + 1)
