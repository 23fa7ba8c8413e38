"""Uploaded files, while they wait for a job."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any

from django.core.files import File as UploadedFile
from django.db import transaction
from django.utils import timezone

from exchange.models import Bundle, Upload
from incidentweave.errors import InputError
from incidentweave.formats.news.found import File
from incidentweave.formats.news.text import one_line
from workspace.jobs.kinds import JobKind
from workspace.jobs.services import start_job
from workspace.models import ACTIVE_STATES, Job, Member, Project

KEPT_FOR = timedelta(days=1)
_PIECE_BYTES = 4 * 2**20


def store_bundle(
    project: Project, files: Sequence[UploadedFile], paths: Sequence[str] = ()
) -> Bundle:
    """`paths` has the files' places in their folder, which an upload does not keep."""
    _remove_forgotten()
    names = paths if len(paths) == len(files) else [file.name or "" for file in files]
    names = [one_line(name)[-1000:] for name in names]
    more = f" and {len(names) - 1:,} more" if names[1:] else ""
    bundle = project.bundles.create(title=names[0] + more)
    waiting: list[Upload] = []
    size = 0
    for file, name in zip(files, names, strict=True):
        file.seek(0)
        for offset in range(0, file.size or 1, _PIECE_BYTES):
            content = file.read(_PIECE_BYTES)
            waiting.append(Upload(bundle=bundle, name=name, offset=offset, content=content))
            if (size := size + len(content)) >= _PIECE_BYTES:
                Upload.objects.bulk_create(waiting)
                waiting, size = [], 0
    Upload.objects.bulk_create(waiting)
    return bundle


@transaction.atomic
def start_on(bundle: Bundle, *, member: Member, kind: JobKind, arguments: dict[str, Any]) -> Job:
    title = f"{kind.name.title()} {bundle.title}"
    job = start_job(member=member, kind=kind, title=title, arguments=arguments)
    if not Bundle.objects.filter(pk=bundle.pk, job=bundle.job_id).update(job=job):
        raise InputError("these files have just been sent on; see the project's latest jobs")
    return job


def files_of(job: Job) -> Iterator[File]:
    """One file is in memory at a time."""
    name, pieces = "", list[bytes]()
    for pk in list(Upload.objects.filter(bundle__job=job).values_list("id", flat=True)):
        piece = Upload.objects.get(pk=pk)
        if pieces and not piece.offset:
            yield File(name, b"".join(pieces), is_incidental="/" in name)
            pieces = []
        name = piece.name
        pieces.append(bytes(piece.content))
    if pieces:
        yield File(name, b"".join(pieces), is_incidental="/" in name)


def remove_bundle(job: Job) -> None:
    for bundle in Bundle.objects.filter(job=job):
        _remove(bundle)


def _remove_forgotten() -> None:
    old = Bundle.objects.filter(created_at__lt=timezone.now() - KEPT_FOR, restoring=None)
    for bundle in old.exclude(job__state__in=ACTIVE_STATES):
        _remove(bundle)


def _remove(bundle: Bundle) -> None:
    for pk in list(bundle.uploads.filter(offset__gt=0).values_list("id", flat=True)):
        Upload.objects.filter(pk=pk).delete()
    bundle.delete()
