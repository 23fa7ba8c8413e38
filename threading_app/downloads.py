"""Files that the browser saves."""

from collections.abc import Sequence
from pathlib import Path, PurePath

from django.contrib.staticfiles import finders
from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from incidentweave.experiments.tables import Table
from incidentweave.formats.table_files import table_files

_TYPES = {
    ".csv": "text/csv; charset=utf-8",
    ".cyjs": "application/json",
    ".graphml": "application/graphml+xml",
    ".html": "text/html; charset=utf-8",
    ".json": "application/json",
    ".md": "text/markdown; charset=utf-8",
    ".npz": "application/octet-stream",
    ".svg": "image/svg+xml",
    ".tex": "application/x-tex",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def file_name(name: str, suffix: str) -> str:
    """`name` may be any text. Its end is kept, since that tells a collection's files apart."""
    return f"{slugify(name, allow_unicode=True)[-100:] or 'download'}{suffix}"


def download(content: bytes | str, name: str, suffix: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, file_name(name, suffix))}
    return HttpResponse(content, _TYPES[suffix], headers=headers)


def table_download(tables: Sequence[Table], name: str) -> HttpResponse:
    """`<key of a table>.csv`, or `tables.tex` for all of them."""
    files = table_files(tables)
    if name not in files:
        raise Http404
    path = PurePath(name)
    return download(files[name], path.stem, path.suffix)


def static_file(name: str) -> bytes:
    """For a download that must carry its own styles or fonts."""
    return Path(str(finders.find(name))).read_bytes()
