import io
from typing import IO

from django.http import FileResponse
from django.utils.text import slugify


def attachment(content: bytes | IO[bytes], name: str, suffix: str) -> FileResponse:
    """A download that is streamed, with its type taken from the suffix. `name` may be any text."""
    file = io.BytesIO(content) if isinstance(content, bytes) else content
    stem = slugify(name, allow_unicode=True)[-100:] or "download"
    return FileResponse(file, as_attachment=True, filename=stem + suffix)
