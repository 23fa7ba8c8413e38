"""Restore an archive as a new project, all or nothing, as a job.

A job needs a project, so an empty one holds it. The rows go into another, which nobody can see
until it is whole and takes the empty one's place.
"""

import io
from typing import Any

from django.core.files import File

from exchange import bundles
from exchange.archive.loading import Loader
from exchange.archive.manifest import MAX_BYTES, Manifest, open_archive
from exchange.archive.people import create_stand_in
from exchange.archive.tables import project_tables
from exchange.models import Bundle
from exchange.search.index import index_documents
from incidentweave.errors import InputError
from incidentweave.progress import Progress, part_of
from workspace.bulk import short_write
from workspace.jobs.kinds import JobKind, Publish
from workspace.models import Job, Member, Project, User
from workspace.projects import create_project
from workspace.removal import remove_project
from workspace.roles import Right, Role

_USERS, _PROJECTS = User._meta.label, Project._meta.label


def start_restore(*, user: User, file: File) -> Job:
    if file.size > MAX_BYTES:
        raise InputError(f"this archive is larger than the limit of {MAX_BYTES // 2**20:,} MB")
    _, manifest = open_archive(file)
    member = create_project(user=user, name=f"Restoring {manifest.name}"[:100])
    bundle = bundles.store_bundle(member.project, [file])
    return bundles.start_on(bundle, member=member, kind=RESTORE, arguments={})


def _work(job: Job, progress: Progress) -> Publish:
    package, manifest = open_archive(io.BytesIO(next(bundles.files_of(job)).content))
    loader = Loader(package)
    stand_ins = _create_stand_ins(job, manifest)
    name = job.started_by.username.casefold()
    # Whoever made the archive finds their own work again, if they go by the same name here.
    own = {p.id for p in manifest.people if p.id == manifest.made_by and p.name.casefold() == name}
    total, done = sum(each.rows for each in manifest.tables.values()) or 1, 0

    def report(rows: int) -> None:
        nonlocal done
        progress(0.75 * min((done := done + rows) / total, 1), "Restoring")

    listed = manifest.tables.get(_PROJECTS)
    if listed is None or listed.rows != 1:
        raise InputError("the archive is damaged: it must hold one project")
    with short_write():
        loader.load(Project, listed, report)
        project = Project.objects.get(pk__in=loader.new_ids[_PROJECTS].values())
        Bundle.objects.filter(job=job).update(restoring=project)
    for table in project_tables():
        if table is not Project and (listing := manifest.tables.get(table._meta.label)):
            itself = {} if table is Member else dict.fromkeys(own, job.started_by_id)
            loader.new_ids[_USERS] = stand_ins | itself
            loader.load(table, listing, report)
    loader.renumber_json()
    index_documents(project.documents.all(), part_of(progress, 0.75, 1))
    return lambda: _publish(job, project, [stand_ins[each] for each in own])


def _create_stand_ins(job: Job, manifest: Manifest) -> dict[int, int]:
    with short_write():
        ids = {person.id: create_stand_in(person.name).pk for person in manifest.people}
        Job.objects.filter(pk=job.pk).update(arguments={"stand_ins": list(ids.values())})
    return ids


def _publish(job: Job, project: Project, replaced: list[int]) -> dict[str, Any]:
    if job.started_by.memberships.filter(project__name=project.name).exists():
        Project.objects.filter(pk=project.pk).update(name=f"{project.name[:89]} (restored)")
    # A stand-in must not count as the owner that every project needs.
    project.members.filter(role=Role.OWNER).update(role=Role.ADJUDICATOR)
    project.members.filter(user__in=replaced).update(user=job.started_by)
    project.members.update_or_create(user=job.started_by, defaults={"role": Role.OWNER})
    User.objects.filter(pk__in=replaced).delete()
    Bundle.objects.filter(job=job).update(project=project, restoring=None)
    Job.objects.filter(pk=job.pk).update(project=project, arguments={})
    Project.objects.filter(pk=job.project_id, collections=None, jobs=None).delete()
    return {"project": project.pk, "collection_count": project.collections.count()}


def _tidy(job: Job) -> None:
    for project in Project.objects.filter(
        pk__in=Bundle.objects.filter(job=job).values("restoring")
    ):
        remove_project(project)
    with short_write():
        User.objects.filter(pk__in=job.arguments.get("stand_ins", ()), is_active=False).delete()
    if not job.is_active:
        bundles.remove_bundle(job)


RESTORE = JobKind(
    name="restore",
    right=Right.MANAGE,
    work=_work,
    tidy=_tidy,
    result_template="exchange/restore_result.html",
)
