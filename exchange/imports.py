"""Import news and collection files, all or nothing, as a job."""

import hashlib
from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

import msgspec
from django.core.files import File
from msgspec.structs import replace

from annotation.models import NetworkKind
from annotation.networks import store_network
from exchange import bundles
from exchange.models import Bundle, Origin
from exchange.search.index import index_documents
from incidentweave import collection as library
from incidentweave.errors import InputError, located_in
from incidentweave.formats.json_file import MAX_BYTES, TOO_LARGE
from incidentweave.formats.news.found import Choices
from incidentweave.formats.news.gathering import Gathered, gather
from incidentweave.progress import Progress, part_of
from incidentweave.text.near_copies import find_near_copies
from threading_app.storylines.storage import store_storylines
from workspace import collections
from workspace.access import collections_of
from workspace.jobs.kinds import JobKind, Publish
from workspace.models import Collection, Document, Job, Member, Project
from workspace.removal import remove_staged
from workspace.roles import Right

NO_CHOICES = Choices()
MAX_WARNINGS = 50


class Planned(NamedTuple):
    source: library.Collection
    digest: str
    already: Collection | None  # what an earlier import of the same files made


def start_import(
    *,
    member: Member,
    files: Sequence[File],
    paths: Sequence[str] = (),
    choices: Choices = NO_CHOICES,
) -> Job:
    bundle = receive(member=member, files=files, paths=paths)
    arguments = msgspec.to_builtins(choices)
    return bundles.start_on(bundle, member=member, kind=IMPORT, arguments=arguments)


def receive(*, member: Member, files: Sequence[File], paths: Sequence[str]) -> Bundle:
    member.require(Right.MANAGE)
    if not files:
        raise InputError("choose at least one file")
    if sum(file.size for file in files) > MAX_BYTES:
        raise InputError(f"this upload: {TOO_LARGE}")
    return bundles.store_bundle(member.project, files, paths)


def choices_of(job: Job) -> Choices:
    return msgspec.convert(job.arguments, Choices)


def read_uploads(job: Job, progress: Progress) -> Gathered:
    return gather(bundles.files_of(job), choices_of(job), progress)


def plan(project: Project, gathered: Gathered, chosen_name: str) -> list[Planned]:
    """What each collection will be called, and whether the project has it already."""
    existing = collections_of(project)
    planned = []
    files_by_name: dict[str, str] = {}
    for file_name, source in gathered.named:
        if chosen_name and len(gathered.collections) == 1:
            source = replace(source, name=chosen_name)
        digest = _digest(source)
        already = existing.filter(name=source.name, origin__digest=digest).first()
        with located_in(file_name):
            if not already:
                collections.require_free_name(project, source.name)
            if earlier := files_by_name.get(source.name):
                raise InputError(f"duplicate collection name {source.name!r}, as in {earlier}")
        files_by_name[source.name] = file_name
        planned.append(Planned(source, digest, already))
    if news := gathered.news:
        digest = _digest(news)
        same = existing.filter(origin__digest=digest)
        already = (same.filter(name=chosen_name) if chosen_name else same).first()
        taken = {*existing.values_list("name", flat=True), *files_by_name}
        if chosen_name in taken and not already:
            raise InputError(f"there is already a collection called {chosen_name!r}")
        name = already.name if already else free_name(news.name, taken)
        planned.append(Planned(replace(news, name=name), digest, already))
    return planned


def free_name(name: str, taken: set[str]) -> str:
    names = (f"{name[:480]} ({number})" if number > 1 else name for number in count(1))
    return next(each for each in names if each not in taken)


def stage_with_gold(*, job: Job, source: library.Collection, progress: Progress) -> Collection:
    """Store and index all that a collection file holds, hidden."""
    end = 0.6 if source.gold else 1
    collection = collections.stage_collection(
        job=job, source=source, progress=part_of(progress, 0, 0.6 * end)
    )
    documents = Document.objects.filter(entries__collection=collection)
    index_documents(documents, part_of(progress, 0.6 * end, end))
    store_storylines(collection=collection, sources=source.timelines)
    if source.gold:
        store_network(
            collection=collection,
            source=source.gold,
            kind=NetworkKind.GOLD,
            name="Gold",
            progress=part_of(progress, end, 1),
        )
    return collection


def count_near_copies(source: library.Collection) -> int:
    return len(find_near_copies(each.passages for each in source.documents))


def _digest(source: library.Collection) -> str:
    return hashlib.sha256(msgspec.json.encode(replace(source, name=""))).hexdigest()


def _work(job: Job, progress: Progress) -> Publish:
    gathered = read_uploads(job, progress)
    gathered.require_no_problem()
    planned = plan(job.project, gathered, choices_of(job).name)
    new = [each for each in planned if not each.already]
    details: dict[int, dict[str, Any]] = {}
    for number, (source, digest, _) in enumerate(new):
        part = part_of(progress, number / len(new), (number + 1) / len(new))
        part(0, "Looking for near-duplicates")
        copies = count_near_copies(source)
        collection = stage_with_gold(job=job, source=source, progress=part_of(part, 0.1, 1))
        Origin.objects.create(collection=collection, digest=digest)
        details[collection.pk] = {"articles": len(source.documents), "near_duplicates": copies}

    def publish() -> dict[str, Any]:
        published = collections.publish_collections(job)["collections"]
        known = [each.already for each in planned if each.already]
        return {
            "collections": [each | details[each["id"]] for each in published],
            "already_imported": [{"id": each.pk, "name": each.name} for each in known],
            "warnings": gathered.warnings[:MAX_WARNINGS],
        }

    return publish


def _tidy(job: Job) -> None:
    remove_staged(job)
    if not job.is_active:
        bundles.remove_bundle(job)


IMPORT = JobKind(
    name="import",
    right=Right.MANAGE,
    work=_work,
    tidy=_tidy,
    result_template="exchange/import_result.html",
)
