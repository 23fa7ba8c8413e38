"""What a project consists of, worked out from Django's models.

A new model is archived as soon as it has a required path to a project. A new JSON field or kind
of job must be listed here, with any ids that it holds; a test checks all three.
"""

from collections import deque
from functools import cache
from graphlib import TopologicalSorter
from typing import Any

from django.apps import apps
from django.db.models import Field, ForeignKey, Model, Q, QuerySet

from workspace.models import ACTIVE_STATES, Job, Project, User
from workspace.removal import REMOVAL

Table = type[Model]
Row = dict[str, Any]  # by column
IdPaths = dict[str, str]  # from a path in a JSON value, with * for each item, to a model's label

LEFT_OUT = {
    "workspace.User",  # Only names travel, in the manifest.
    "workspace.User_groups",
    "workspace.User_user_permissions",
    "workspace.PersonalToken",
    "workspace.PasswordReset",
    "workspace.AttemptCount",
    "workspace.Invitation",
    "workspace.JobPiece",
    "threading_app.RunScores",  # worked out again when they are first shown
    "exchange.Bundle",
    "incidentweave_site.SharedKey",
    "exchange.Upload",
    "exchange.SearchText",  # made again on arrival
}
_STAGED_BY = "staged_by"
_FINISHED = {
    "workspace.Job": ~Q(state__in=ACTIVE_STATES) & ~Q(kind=REMOVAL.name),
    "workspace.Document": Q(entries__isnull=False, entries__collection__staged_by=None),
    "annotation.Network": ~Q(kind="copying"),
}

_NETWORK, _COLLECTION = "annotation.Network", "workspace.Collection"
_MODEL = "threading_app.TrainedModel"
IDS_IN_JSON: dict[str, IdPaths] = {
    "annotation.Network.parameters": {},
    "annotation.Decision.content": {},
    "annotation.Decision.changes": {},
    "threading_app.Storyline.entries": {},
    "threading_app.Storyline.details": {},
    "threading_app.Storyline.lines": {},
    "threading_app.StorylineEdit.content": {},
    "threading_app.TrainedModel.trained_on": {},
    "threading_app.TrainedModel.report": {},
    "calibration.Part.articles": {},
    "calibration.Question.accepted": {},
    "calibration.Question.passages": {},
    "calibration.Condition.content": {},
}
# By kind. Each path starts with the field, `arguments` or `result`.
IDS_IN_JOBS: dict[str, IdPaths] = {
    "import": {"result.collections.*.id": _COLLECTION, "result.already_imported.*.id": _COLLECTION},
    "preview": {},
    "restore": {"result.project": "workspace.Project"},
    "run": {"arguments.gold": _NETWORK, "arguments.model": _MODEL, "result.network": _NETWORK},
    "experiment": {"arguments.golds.*": _NETWORK},
    "training": {"arguments.golds.*": _NETWORK, "result.model": _MODEL},
    "storyline": {"result.storyline": "threading_app.Storyline"},
    "storyline-comparison": {"arguments.collections.*": _COLLECTION},
}


@cache
def project_tables() -> list[Table]:
    """Each comes after those that it refers to."""
    own = [
        model
        for model in apps.get_models(include_auto_created=True)
        if not model._meta.app_config.name.startswith("django.")
        and model._meta.label not in LEFT_OUT
    ]
    needs = {
        model: [t for t in references(model).values() if t in own and t != model] for model in own
    }
    return list(TopologicalSorter(needs).static_order())


def columns(table: Table) -> list[Field]:
    """The primary key comes first."""
    fields = (each for each in table._meta.concrete_fields if each.name != _STAGED_BY)
    return sorted(fields, key=lambda each: not each.primary_key)


def is_secret(field: Field) -> bool:
    """Such a column stays out of the archive, and gets a new random value on arrival."""
    return any(word in field.name for word in ("secret", "token", "password"))


def references(table: Table) -> dict[ForeignKey, Table]:
    return {f: f.related_model for f in columns(table) if isinstance(f, ForeignKey)}  # type: ignore[misc]


def rows_in(project: Project, table: Table) -> QuerySet:
    return table._base_manager.filter(**{path_to_project(table): project.pk})


def finished_rows(project: Project, table: Table) -> QuerySet:
    """Without what a job is still writing."""
    rows = rows_in(project, table)
    if any(field.name == _STAGED_BY for field in table._meta.concrete_fields):
        rows = rows.filter(**{_STAGED_BY: None})
    if condition := _FINISHED.get(table._meta.label):
        rows = rows.filter(pk__in=rows.filter(condition).values("pk"))
    return rows.order_by("pk")


@cache
def path_to_project(table: Table) -> str:
    queue = deque([(table, "")])
    while queue:
        model, path = queue.popleft()
        if model is Project:
            return f"{path}pk"
        queue += [
            (target, f"{path}{field.name}__")
            for field, target in references(model).items()
            if not field.null and target not in (User, model)
        ]
    raise LookupError(f"{table._meta.label} belongs to no project, and is not in LEFT_OUT")


def ids_in(table: Table, row: Row) -> IdPaths:
    """The paths to the ids in this row's JSON. Each starts with the name of a field."""
    return IDS_IN_JOBS[row["kind"]] if table is Job else _ids_in_table(table._meta.label)


@cache
def _ids_in_table(label: str) -> IdPaths:
    return {
        f"{field.removeprefix(f'{label}.')}.{path}": target
        for field, paths in IDS_IN_JSON.items()
        if field.startswith(f"{label}.")
        for path, target in paths.items()
    }
