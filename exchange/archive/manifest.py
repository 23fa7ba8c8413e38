"""The archive's layout: a zip with a manifest, and a file of JSON Lines for each table."""

import zipfile
from typing import IO

from msgspec import Struct

from exchange.archive.tables import columns, project_tables
from incidentweave.errors import InputError
from incidentweave.formats import json_file
from incidentweave.formats.news.packages import read_member

FORMAT = "incident-project/1"
MANIFEST = "manifest.json"
MAX_BYTES = 1000 * 2**20
MAX_UNPACKED_BYTES = 16 * 2**30
MAX_PEOPLE = 10_000


class Listing(Struct):
    columns: list[str]
    rows: int


class Person(Struct):
    id: int
    name: str


class Manifest(Struct):
    format: str
    version: str  # of the program that wrote it
    name: str
    made_by: int
    people: list[Person]
    tables: dict[str, Listing]


def member_name(label: str) -> str:
    return f"tables/{label}.jsonl"


def open_archive(file: IO[bytes]) -> tuple[zipfile.ZipFile, Manifest]:
    """Check all that can be checked without reading the tables."""
    try:
        package = zipfile.ZipFile(file)
        content = read_member(package, MANIFEST)
    except (zipfile.BadZipFile, KeyError):
        raise InputError("this is not a project archive, or it is cut short") from None
    manifest = json_file.convert(json_file.decode(content, FORMAT), Manifest)
    if sum(each.file_size for each in package.filelist) > MAX_UNPACKED_BYTES:
        raise InputError(f"it unpacks to more than {MAX_UNPACKED_BYTES // 2**30} GB")
    if len(manifest.people) > MAX_PEOPLE:
        raise InputError(f"it names more than {MAX_PEOPLE:,} people")
    known = {table._meta.label: {f.attname for f in columns(table)} for table in project_tables()}
    for label, listing in manifest.tables.items():
        if listing.rows and not known.get(label, set()).issuperset(listing.columns):
            raise InputError(
                f"it was made by version {manifest.version[:20]}, and holds data that this one "
                "does not know; upgrade this installation first"
            )
    return package, manifest
