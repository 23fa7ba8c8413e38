"""Files that the browser saves."""

from collections.abc import Sequence
from pathlib import PurePath

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from incidentweave.experiments.tables import Table
from incidentweave.formats.table_files import table_files

_TYPES = {
    ".csv": "text/csv; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".json": "application/json",
    ".npz": "application/octet-stream",
    ".svg": "image/svg+xml",
    ".tex": "application/x-tex",
}


def download(content: bytes | str, name: str, suffix: str) -> HttpResponse:
    """`name` may be any text."""
    file_name = f"{slugify(name, allow_unicode=True)[:100] or 'download'}{suffix}"
    headers = {"Content-Disposition": content_disposition_header(True, file_name)}
    return HttpResponse(content, _TYPES[suffix], headers=headers)


def table_download(tables: Sequence[Table], file_name: str) -> HttpResponse:
    """`<key of a table>.csv`, or `tables.tex` for all of them."""
    files = table_files(tables)
    if file_name not in files:
        raise Http404
    path = PurePath(file_name)
    return download(files[file_name], path.stem, path.suffix)
