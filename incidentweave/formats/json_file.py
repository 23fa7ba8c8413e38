"""What the JSON formats share: a format tag, text that can be stored, and plain error messages."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn, TypeVar

import msgspec

from incidentweave.errors import InputError
from incidentweave.formats.files import MAX_BYTES, TOO_LARGE, unpack
from incidentweave.identifiers import require_distinct
from incidentweave.network import LINK_TYPES

# Scraped text holds NULs and halves of emoji, which neither UTF-8 nor a database can store.
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_JSON_TYPES = {
    "str": "text in quotes",
    "int": "a number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list",
    "object": "an object",
}
_USE_TYPES = f"use null or one of {', '.join(LINK_TYPES)}"

T = TypeVar("T")


def decode(content: bytes, *expected_formats: str) -> dict[str, Any]:
    """Parse a file of one of these formats. Keys whose value is null are left out."""
    if len(content) > MAX_BYTES:
        raise InputError(TOO_LARGE)
    content = unpack(content)
    if not content.strip():
        raise InputError("the file is empty")
    with plain_errors():
        data = json.loads(content, object_pairs_hook=_clean_object, parse_constant=_refuse)
    found = data.get("format") if isinstance(data, dict) else None
    if found not in expected_formats:
        problem = f"its format is {str(found)[:60]!r}" if found else "it names no format"
        expected = '" or "'.join(expected_formats)
        raise InputError(f'{problem}; expected an object with "format": "{expected}"')
    return data


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turn whatever the JSON parser raises into an InputError."""
    try:
        yield
    except json.JSONDecodeError as error:
        raise InputError(
            f"broken JSON at line {error.lineno}, column {error.colno}: {error.msg}"
        ) from None
    except UnicodeDecodeError as error:
        raise InputError(
            f"it is not UTF-8 text (see byte {error.start}); save it as JSON in UTF-8"
        ) from None
    except RecursionError:
        raise InputError("broken JSON: it is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"broken JSON: {error}") from None


def convert(data: object, into: type[T]) -> T:
    try:
        return msgspec.convert(data, into)
    except msgspec.ValidationError as error:
        message = re.sub(r"`([^`]*)`", _in_plain_words, str(error))
        # Link types are the formats' only enumeration.
        if message.startswith("Invalid enum value"):
            message = f"{message.replace('Invalid enum value', 'unknown link type')}; {_USE_TYPES}"
        raise InputError(message.replace(" - at ", " at ")) from None


def _in_plain_words(quoted: re.Match[str]) -> str:
    name = quoted[1].removesuffix(" | null").removeprefix("$.")
    return _JSON_TYPES.get(name, name)


def encode(data: dict[str, Any]) -> bytes:
    return msgspec.json.format(msgspec.json.encode(data), indent=1) + b"\n"


def _clean_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(dict(pairs)) < len(pairs):
        require_distinct((key for key, _ in pairs), "key")
    return {key: _storable(value) for key, value in pairs if value is not None}


def _storable(value: Any) -> Any:
    if isinstance(value, str):
        text = value.replace("\0", "")
        return text if text.isascii() else _LONE_SURROGATE.sub("\ufffd", text)
    return [_storable(item) for item in value] if isinstance(value, list) else value


def _refuse(constant: str) -> NoReturn:
    raise InputError(f"{constant} is not a JSON value; write null for a missing one")
