"""Delete large things a batch at a time. They are hidden first, so nobody sees half of one."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from graphlib import TopologicalSorter

from django.db import transaction
from django.db.models import CASCADE, ForeignKey, ManyToOneRel, Model, QuerySet
from django.db.models.functions import Now

from workspace.bulk import batched, guarded_by, short_write
from workspace.jobs.kinds import KINDS, JobKind
from workspace.locks import lock
from workspace.models import ACTIVE_STATES, Collection, Document, Job, JobState, Member, Project
from workspace.roles import Right

_DOCUMENTS_AT_ONCE = 25  # Each takes its passages along, and leaves the search index.
_HIDDEN_BY = "staged_by"
_WAIT_SECONDS = 0.5  # by whoever asked


@contextmanager
def removing(*, member: Member, title: str, whole_project: bool = False) -> Iterator[Job]:
    """In the block, hide rows by setting their `staged_by` to this job. They are then deleted.

    If that takes long, or the server dies, a worker finds the job untidy and deletes the rest.
    """
    with transaction.atomic():
        job = member.project.jobs.create(
            kind=REMOVAL.name,
            title=title,
            arguments={"whole_project": whole_project},
            started_by=member.user,
            state=JobState.DONE,
            progress=1,
            heartbeat_at=Now(),
            finished_at=Now(),
        )
        yield job
    deadline = time.monotonic() + _WAIT_SECONDS

    def stop_when_late() -> None:
        if time.monotonic() > deadline:
            raise TimeoutError

    try:
        with guarded_by(stop_when_late):
            _tidy(job)
    except TimeoutError:
        Job.objects.filter(pk=job.pk).update(heartbeat_at=None)


def cancel(jobs: QuerySet[Job]) -> None:
    jobs.filter(state__in=ACTIVE_STATES).update(state=JobState.CANCELLED, finished_at=Now())


def remove_staged(job: Job) -> None:
    """Delete what this job keeps hidden, and the documents that no collection then holds."""
    had_collections = job.staged_collections.exists()
    for key in _keys_to(Job):
        if key.name == _HIDDEN_BY:
            hidden = key.model._base_manager.filter(**{_HIDDEN_BY: job})
            delete_gradually(hidden, keep_root=hidden.model is Collection)
    if had_collections:
        # Last of all, so that a second try after a crash also looks for loose documents.
        _delete_documents(job.project, job.project.documents.filter(entries=None))
        with short_write():
            job.staged_collections.all().delete()


def remove_project(project: Project) -> None:
    delete_gradually(Project.objects.filter(pk=project.pk), keep_root=True)
    _delete_documents(project, project.documents.all())
    Project.objects.filter(pk=project.pk).delete()


def delete_gradually(roots: QuerySet, *, keep_root: bool = False) -> None:
    """Delete all that belongs to these rows, from the leaves up."""
    if not (root_ids := list(roots.values_list("pk", flat=True))):
        return
    for table, path in _belongings(roots.model):
        rows = table._base_manager.order_by()
        owned = rows.filter(**{f"{path}__in": root_ids})
        for ids in batched(list(owned.values_list("pk", flat=True))):
            with short_write():
                rows.filter(pk__in=ids).only("pk").delete()
    if not keep_root:
        with short_write():
            roots.delete()


def _delete_documents(project: Project, documents: QuerySet[Document]) -> None:
    for ids in batched(list(documents.values_list("pk", flat=True)), _DOCUMENTS_AT_ONCE):
        with short_write():
            lock(project)  # An import may be about to use one of them again.
            documents.filter(pk__in=ids).only("id").delete()


def _belongings(root: type[Model]) -> list[tuple[type[Model], str]]:
    """Each table with its path to `root`, before those that it refers to.

    Jobs stay to the end, since they mark unfinished deletions. Documents have their own way.
    """
    paths: dict[type[Model], str] = {}
    waiting = [(root, "pk")]
    for model, path in waiting:
        for field in _keys_to(model):
            is_owned = field.remote_field.on_delete is CASCADE and not field.null
            if is_owned and field.model not in (*paths, Job, Document):
                paths[field.model] = f"{field.name}__{path}"
                waiting.append((field.model, paths[field.model]))
    referrers = {table: {key.model for key in _keys_to(table)} - {table} for table in paths}
    order = TopologicalSorter(referrers).static_order()
    return [(table, paths[table]) for table in order if table in paths]


def _keys_to(table: type[Model]) -> list[ForeignKey]:
    relations = table._meta.get_fields(include_hidden=True)
    return [each.field for each in relations if isinstance(each, ManyToOneRel)]


def _tidy(job: Job) -> None:
    if job.arguments["whole_project"]:
        for other in job.project.jobs.filter(is_tidy=False).exclude(kind=job.kind):
            KINDS[other.kind].tidy(other)  # A restore keeps its rows outside the project.
        remove_project(job.project)
    else:
        remove_staged(job)
        Job.objects.filter(pk=job.pk).delete()


REMOVAL = JobKind(
    name="removal",
    right=Right.MANAGE,
    work=lambda job, progress: dict,
    tidy=_tidy,
    result_template="workspace/removal_result.html",
)
