"""Copy an archive's rows into the database, under new ids."""

import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection
from django.db.models import Field

from exchange.archive.manifest import Listing, member_name
from exchange.archive.tables import Row, Table, columns, ids_in, is_secret, references
from incidentweave.errors import InputError
from incidentweave.formats.json_file import MAX_BYTES
from workspace.bulk import BATCH_SIZE, as_stored, insert_for_ids, short_write
from workspace.models import ACTIVE_STATES, Job, JobState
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
        self._with_ids_in_json: list[tuple[Table, int, Row]] = []
        self._to_own_table: list[tuple[Field, int, int]] = []  # by the archive's ids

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
            for field, row, target in self._to_own_table:
                _update(field, [(self.new_ids[label][row], self.new_ids[label][target])])
            self._to_own_table.clear()
        except _DAMAGE as error:
            raise InputError(f"the archive is damaged, in its table {label}") from error

    def renumber_json(self) -> None:
        """Last of all, since a job's result names rows that come after it."""
        changes = defaultdict(list)
        for table, pk, row in self._with_ids_in_json:
            values: Row = {}
            for path, label in ids_in(table, row).items():
                name, *steps = path.split(".")
                values[name] = _renumbered(values.get(name, row[name]), steps, self.new_ids[label])
            for name, value in values.items():
                changes[table._meta.get_field(name)].append((pk, value))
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
        label, (_, *stored) = table._meta.label, columns(table)
        names, readers = [each.attname for each in fields], [*map(self._reader, fields)]
        absent = [each for each in stored if is_secret(each) or each not in fields]
        rows = []
        for values in map(msgspec.json.decode, lines):
            row = {n: read(v) for n, read, v in zip(names, readers, values, strict=True)}
            for field in absent:
                row[field.attname] = new_secret() if is_secret(field) else field.get_default()
            if table is Job:  # No worker may take it up, whatever the archive says.
                row["state"] = JobState.CANCELLED if row["state"] in ACTIVE_STATES else row["state"]
                row["is_tidy"] = True
            rows.append(row)
        for field in (key for key, target in references(table).items() if target is table):
            for row in (each for each in rows if each[field.attname] is not None):
                self._to_own_table.append((field, row["id"], row[field.attname]))
                row[field.attname] = None
        prepared = list(as_stored(stored, ([row[f.attname] for f in stored] for row in rows)))
        with short_write():
            new_ids = insert_for_ids(table, [str(each.column) for each in stored], prepared)
        for row, pk in zip(rows, new_ids, strict=True):
            self.new_ids[label][row["id"]] = pk
            if ids_in(table, row):
                self._with_ids_in_json.append((table, pk, row))

    def _reader(self, field: Field) -> Callable[[Any], Any]:
        """From a value in the archive to the one to store."""
        target = references(field.model).get(field)  # type: ignore[call-overload]
        if target and target is not field.model:
            new_ids = self.new_ids[target._meta.label]
            return lambda old: None if old is None else new_ids[old]
        choices = dict(field.flatchoices)

        def read(value: Any) -> Any:
            value = field.to_python(value)
            if choices and value and value not in choices:
                raise ValueError(f"{value!r} is not a {field.name}")
            return value

        return read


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
    with short_write(), connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {table} SET {column} = %s WHERE {key} = %s",
            [(field.get_db_prep_save(value, connection), pk) for pk, value in rows],
        )
