"""Write a project's archive."""

import tempfile
import zipfile
from typing import IO, Any

import msgspec
from django.db.models import Exists, OuterRef
from django.http import FileResponse
from django.utils import timezone

from annotation.access import networks_open_to, unblind
from annotation.models import Network, NetworkKind
from exchange.archive import manifest as layout
from exchange.archive.tables import (
    Table,
    columns,
    finished_rows,
    is_secret,
    project_tables,
    references,
)
from incidentweave import __version__
from incidentweave.errors import InputError
from incidentweave.formats import json_file
from threading_app.downloads import file_name
from workspace.access import collections_of
from workspace.models import Collection, Member, Project, User
from workspace.roles import Right
from workspace.snapshots import snapshot


def still_blind_to(member: Member) -> list[Collection]:
    people = Network.objects.filter(collection=OuterRef("pk"), kind=NetworkKind.PERSON)
    withheld = people.exclude(networks_open_to(member))
    return list(collections_of(member.project).filter(Exists(withheld)))


def archive_download(*, member: Member) -> FileResponse:
    name = f"{member.project} archive {timezone.localdate()}"
    return FileResponse(
        write_archive(member=member), as_attachment=True, filename=file_name(name, ".zip")
    )


def write_archive(*, member: Member) -> IO[bytes]:
    """It holds everyone's work, so the agreement reports will say that this member has seen it."""
    member.require(Right.MANAGE)
    for collection in still_blind_to(member):
        unblind(member=member, collection=collection)
    file = tempfile.TemporaryFile()  # noqa: SIM115  # The response closes it.
    with snapshot(), zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as package:
        written: dict[Table, set[Any]] = {User: {member.user_id}}
        listings = {
            table._meta.label: _write_table(package, member.project, table, written)
            for table in project_tables()
        }
        people = User.objects.filter(pk__in=written[User]).values_list("id", "username")
        manifest = layout.Manifest(
            format=layout.FORMAT,
            version=__version__,
            name=member.project.name,
            made_by=member.user_id,
            people=[layout.Person(*each) for each in people],
            tables=listings,
        )
        package.writestr(layout.MANIFEST, json_file.encode(msgspec.to_builtins(manifest)))
    unpacked = sum(each.file_size for each in package.filelist)
    if file.tell() > layout.MAX_BYTES or unpacked > layout.MAX_UNPACKED_BYTES:
        file.close()
        raise InputError(
            "this project's archive would be too large to restore; "
            "the `backup` command keeps an installation of any size"
        )
    file.seek(0)
    return file


def _write_table(
    package: zipfile.ZipFile, project: Project, table: Table, written: dict[Table, set[Any]]
) -> layout.Listing:
    names = [field.attname for field in columns(table) if not is_secret(field)]
    links = [(names.index(f.attname), f.null, target) for f, target in references(table).items()]
    own = written[table] = set()
    encoder = msgspec.json.Encoder()
    waiting = bytearray()
    with package.open(layout.member_name(table._meta.label), "w", force_zip64=True) as lines:
        for values in finished_rows(project, table).values_list(*names).iterator(500):
            row = list(values)
            for place, is_optional, target in links:
                if target is User:
                    written[User].add(row[place])
                elif target is not table and row[place] not in written[target]:
                    if not is_optional:
                        break  # It belongs to something unfinished.
                    row[place] = None
            else:
                own.add(row[0])
                encoder.encode_into(row, waiting, -1)
                waiting += b"\n"
            if len(waiting) > 2**20:
                lines.write(waiting)
                waiting.clear()
        lines.write(waiting)
    return layout.Listing(names, len(own))
