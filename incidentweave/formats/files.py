"""Files as bytes: a size limit, gzip, and writing whole or not at all."""

import gzip
import io
import os
import shutil
import zlib
from pathlib import Path

from incidentweave.errors import InputError

MAX_BYTES = 256 * 2**20
TOO_LARGE = f"it is larger than the limit of {MAX_BYTES // 2**20} MB; split it into several files"

_GZIP_MAGIC = b"\x1f\x8b"


def read_bytes(path: Path) -> bytes:
    if path.stat().st_size > MAX_BYTES:
        raise InputError(TOO_LARGE)
    return path.read_bytes()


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
        draft.touch()
        if path.exists():  # A private file stays private.
            shutil.copymode(path, draft)
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def is_gzip(content: bytes) -> bool:
    """Going by content, not name: browsers unpack a download and keep its ".gz"."""
    return content.startswith(_GZIP_MAGIC)


def unpack(content: bytes) -> bytes:
    """What is not gzipped stays as it is."""
    if not is_gzip(content):
        return content
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise InputError("the gzip data is damaged or cut short") from None
    if len(unpacked) > MAX_BYTES:
        raise InputError(f"unpacked, {TOO_LARGE}")
    return unpacked
