"""What the JSON formats share: gzip, a size limit, a format tag and plain error messages."""

import gzip
import io
import json
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import msgspec

from incidentweave.errors import InputError
from incidentweave.identifiers import require_distinct
from incidentweave.network import LINK_TYPES

MAX_BYTES = 256 * 2**20
TOO_LARGE = f"it is larger than the limit of {MAX_BYTES // 2**20} MB; split it into several files"

GZIP_MAGIC = b"\x1f\x8b"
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


def read_bytes(path: Path) -> bytes:
    if path.stat().st_size > MAX_BYTES:
        raise InputError(TOO_LARGE)
    return path.read_bytes()


def decode(content: bytes, *expected_formats: str) -> dict[str, Any]:
    """Parse a file of one of these formats. Keys whose value is null are left out."""
    # Going by content, not name: browsers unpack a download and keep its ".gz".
    if content.startswith(GZIP_MAGIC):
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


def write_bytes(path: Path, content: bytes) -> None:
    """Write whole or not at all, gzipped when the name ends in .gz."""
    if path.suffix.lower() == ".gz":
        content = gzip.compress(content, compresslevel=6, mtime=0)
    if path.exists() and not path.is_file():  # /dev/stdout, say, which must not be replaced
        path.write_bytes(content)
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".incidentweave-{os.getpid()}.tmp")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def unpack(content: bytes) -> bytes:
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise InputError("the gzip data is damaged or cut short") from None
    if len(unpacked) > MAX_BYTES:
        raise InputError(f"unpacked, {TOO_LARGE}")
    return unpacked


def _clean_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    require_distinct((key for key, _ in pairs), "key")
    return {key: _storable(value) for key, value in pairs if value is not None}


def _storable(value: Any) -> Any:
    if isinstance(value, str):
        return _LONE_SURROGATE.sub("\ufffd", value.replace("\0", ""))
    return [_storable(item) for item in value] if isinstance(value, list) else value


def _refuse(constant: str) -> NoReturn:
    raise InputError(f"{constant} is not a JSON value; write null for a missing one")
