"""Import collection files, all or nothing, as a job."""

from collections.abc import Sequence

from django.core.files import File
from django.db import transaction

from annotation.models import NetworkKind
from annotation.networks import store_network
from incidentweave import collection as library
from incidentweave.errors import InputError, located_in
from incidentweave.formats.collection_json import decode_collection
from incidentweave.formats.json_file import MAX_BYTES, TOO_LARGE
from incidentweave.progress import Progress, part_of
from threading_app.storylines.storage import store_storylines
from workspace import collections
from workspace.jobs.kinds import JobKind, Publish
from workspace.jobs.services import start_job
from workspace.models import Collection, Job, Member
from workspace.roles import Right


def start_import(*, member: Member, files: Sequence[File]) -> Job:
    member.require(Right.MANAGE)
    if not files:
        raise InputError("choose at least one file")
    if sum(file.size for file in files) > MAX_BYTES:
        raise InputError(f"this upload: {TOO_LARGE}")
    title = f"Import {files[0].name}" + (f" and {len(files) - 1} more" if files[1:] else "")
    with transaction.atomic():
        job = start_job(member=member, kind=IMPORT, title=title)
        for file in files:
            job.uploads.create(name=file.name or "", content=file.read())
    return job


def stage_with_gold(*, job: Job, source: library.Collection, progress: Progress) -> Collection:
    """Store all that a collection file holds, hidden."""
    split = 0.6 if source.gold else 1
    collection = collections.stage_collection(
        job=job, source=source, progress=part_of(progress, 0, split)
    )
    store_storylines(collection=collection, sources=source.timelines)
    if source.gold:
        store_network(
            collection=collection,
            source=source.gold,
            kind=NetworkKind.GOLD,
            name="Gold",
            progress=part_of(progress, split, 1),
        )
    return collection


def _work(job: Job, progress: Progress) -> Publish:
    # One file is in memory at a time. If a later one is bad, `_tidy` removes the earlier ones.
    uploads = list(job.uploads.values_list("id", "name"))
    files_by_name: dict[str, str] = {}
    for number, (upload_id, file_name) in enumerate(uploads):
        part = part_of(progress, number / len(uploads), (number + 1) / len(uploads))
        part(0, f"Reading {file_name}")
        with located_in(file_name):
            source = decode_collection(bytes(job.uploads.get(pk=upload_id).content))
            collections.require_free_name(job.project, source.name)
            if earlier := files_by_name.get(source.name):
                raise InputError(f"duplicate collection name {source.name!r}, as in {earlier}")
        files_by_name[source.name] = file_name
        stage_with_gold(job=job, source=source, progress=part_of(part, 0.1, 1))
    return lambda: collections.publish_collections(job)


def _tidy(job: Job) -> None:
    collections.remove_collections(job.project, job.staged_collections.all())
    if not job.is_active:
        job.uploads.all().delete()


IMPORT = JobKind(
    name="import",
    right=Right.MANAGE,
    work=_work,
    tidy=_tidy,
    result_template="exchange/import_result.html",
)
