"""Copy an archive's rows into the database, under new ids."""

import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection, transaction
from django.db.models import Field, Model

from exchange.archive.manifest import Listing, member_name
from exchange.archive.tables import Table, columns, ids_in, is_secret, references
from incidentweave.errors import InputError
from incidentweave.formats.json_file import MAX_BYTES
from workspace.bulk import BATCH_SIZE, short_write
from workspace.models import Job, JobState
from workspace.secrets import new_secret

_BATCH_BYTES = 4 * 2**20
_GONE = 0  # stands for an id in JSON whose row had been deleted; no row has it
_DAMAGE = (
    LookupError, TypeError, ValueError, OverflowError, EOFError, RuntimeError, ValidationError,
    DataError, IntegrityError, zipfile.BadZipFile, zlib.error,
)  # fmt: skip


class Loader:
    """A reference can only lead to a row of the same archive, never to one that was here."""

    def __init__(self, package: zipfile.ZipFile) -> None:
        self.package = package
        self.new_ids: dict[str, dict[Any, Any]] = defaultdict(dict)
        self._with_ids_in_json: list[Model] = []
        self._to_own_table: list[tuple[Model, Field, Any]] = []

    def load(self, table: Table, listing: Listing, report: Callable[[int], None]) -> None:
        label = table._meta.label
        try:
            by_name = {field.attname: field for field in columns(table)}
            fields = [by_name[name] for name in listing.columns]
            for lines in self._batches(label):
                self._insert(table, fields, lines)
                report(len(lines))
            if len(self.new_ids[label]) != listing.rows:
                raise ValueError("rows are missing")
            for row, field, old in self._to_own_table:
                _update(field, [(row.pk, self.new_ids[label][old])])
            self._to_own_table.clear()
        except _DAMAGE as error:
            raise InputError(f"the archive is damaged, in its table {label}") from error

    def renumber_json(self) -> None:
        """Last of all, since a job's result names rows that come after it."""
        changes = defaultdict(list)
        for row in self._with_ids_in_json:
            values: dict[str, Any] = {}
            for path, label in ids_in(row).items():
                name, *steps = path.split(".")
                value = values.get(name, getattr(row, name))
                values[name] = _renumbered(value, steps, self.new_ids[label])
            for name, value in values.items():
                changes[row._meta.get_field(name)].append((row.pk, value))
        for field, rows in changes.items():
            _update(field, rows)  # type: ignore[arg-type]

    def _batches(self, label: str) -> Iterator[list[bytes]]:
        with self.package.open(member_name(label)) as file:
            lines, size = [], 0
            for line in iter(partial(file.readline, MAX_BYTES), b""):
                lines.append(line)
                if (size := size + len(line)) > _BATCH_BYTES or len(lines) == BATCH_SIZE:
                    yield lines
                    lines, size = [], 0
            yield lines

    def _insert(self, table: Table, fields: list[Field], lines: list[bytes]) -> None:
        targets: dict[Field, Table] = dict(references(table).items())
        secrets = [field.attname for field in columns(table) if is_secret(field)]
        old_ids, rows = [], []
        for values in map(msgspec.json.decode, lines):
            row = table()
            old_ids.append(values[0])
            for field, value in zip(fields, values, strict=True):
                if field not in targets:
                    if not field.primary_key:
                        setattr(row, field.attname, _checked(field, value))
                elif value is not None and targets[field] is table:
                    self._to_own_table.append((row, field, value))
                elif value is not None:
                    setattr(row, field.attname, self.new_ids[targets[field]._meta.label][value])
            for name in secrets:
                setattr(row, name, new_secret())
            if isinstance(row, Job):  # No worker may take it up, whatever the archive says.
                row.state, row.is_tidy = JobState.CANCELLED if row.is_active else row.state, True
            rows.append(row)
        # Django stamps these with the present as it saves, so they are put back afterwards.
        stamped = [f for f in fields if getattr(f, "auto_now_add", 0) or getattr(f, "auto_now", 0)]
        stamps = {field: [getattr(row, field.attname) for row in rows] for field in stamped}
        self._with_ids_in_json += [row for row in rows if ids_in(row)]
        with short_write():
            new_ids = [row.pk for row in table._base_manager.bulk_create(rows)]
            for field, times in stamps.items():
                _update(field, list(zip(new_ids, times, strict=True)))
        self.new_ids[table._meta.label].update(zip(old_ids, new_ids, strict=True))


def _checked(field: Field, value: Any) -> Any:
    value = field.to_python(value)
    if field.choices and value and value not in dict(field.flatchoices):
        raise ValueError(f"{value!r} is not a {field.name}")
    return value


def _renumbered(value: Any, steps: list[str], new_ids: dict[Any, Any]) -> Any:
    if not steps:
        return new_ids.get(value, _GONE) if isinstance(value, int) else None
    step, *rest = steps
    if step == "*" and isinstance(value, list):
        return [_renumbered(item, rest, new_ids) for item in value]
    if isinstance(value, dict) and step in value:
        return value | {step: _renumbered(value[step], rest, new_ids)}
    return value


def _update(field: Field, rows: list[tuple[Any, Any]]) -> None:
    """Set one field of rows given by id. `bulk_update` would build a CASE as long as the list."""
    meta = field.model._meta
    table, column, key = map(
        connection.ops.quote_name, [meta.db_table, field.column, meta.pk.column]
    )
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {table} SET {column} = %s WHERE {key} = %s",
            [(field.get_db_prep_save(value, connection), pk) for pk, value in rows],
        )
