"""Large writes go in short batches, so that nobody's save waits long for a lock."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import chain, islice
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import DateField, Field, JSONField, Model

from incidentweave.progress import Progress

BATCH_SIZE = 1000
_MAX_PARAMETERS = 999
# A waiting save asks for SQLite's lock every millisecond.
_NO_WAIT_SECONDS, _GAP_SECONDS, _BUSY_SECONDS = 0.001, 0.003, 1
_busy_until = ContextVar("busy_until", default=0.0)
_next_turn = ContextVar("next_turn", default=0.0)
_guard: ContextVar[Callable[[], None]] = ContextVar("guard", default=lambda: None)

T = TypeVar("T")


@contextmanager
def short_write() -> Iterator[None]:
    """One of many transactions in a row.

    On SQLite it leaves a gap first. If it then had to wait, people are saving, so the next gap is
    long enough for all who lined up meanwhile.
    """
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(max(0, _next_turn.get() - time.monotonic()))
    asked = time.monotonic()
    with transaction.atomic():
        began = time.monotonic()
        _guard.get()()
        yield
    ended = time.monotonic()
    if began - asked > _NO_WAIT_SECONDS:
        _busy_until.set(ended + _BUSY_SECONDS)
    _next_turn.set(ended + (2 * (ended - began) if ended < _busy_until.get() else _GAP_SECONDS))


@contextmanager
def guarded_by(guard: Callable[[], None]) -> Iterator[None]:
    """Each short write in the block first calls `guard`, which may raise to prevent it."""
    token = _guard.set(guard)
    try:
        yield
    finally:
        _guard.reset(token)


def batched(items: Iterable[T], size: int = BATCH_SIZE) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def batched_by_rows(items: Iterable[T], rows_of: Callable[[T], int]) -> Iterator[list[T]]:
    """For items that each stand for many rows. A batch ends once it has BATCH_SIZE of those."""
    batch, rows = [], 0
    for item in items:
        batch.append(item)
        if (rows := rows + rows_of(item)) >= BATCH_SIZE:
            yield batch
            batch, rows = [], 0
    if batch:
        yield batch


def insert_in_batches(
    model: type[Model],
    columns: Sequence[str],
    rows: Iterable[Sequence[Any]],
    total: int,
    progress: Progress,
) -> None:
    for number, batch in enumerate(batched(rows)):
        progress(number * BATCH_SIZE / total, f"Saving {model._meta.verbose_name_plural}")
        with short_write():
            insert_values(model, columns, batch)


def insert_values(
    model: type[Model],
    columns: Sequence[str],
    rows: Iterable[Sequence[Any]],
    using: str = DEFAULT_DB_ALIAS,
) -> None:
    """Several times faster than `bulk_create`. Values must be as the database takes them."""
    database = connections[using]
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            statement = f"COPY {_target(model, columns)} FROM STDIN"
            with database.wrap_database_errors, cursor.copy(statement) as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            for sql, parameters in _inserts(model, columns, rows):
                cursor.execute(sql, parameters)


def insert_for_ids(
    model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> list[int]:
    """Like `insert_values`, and returns each row's new id."""
    ids = []
    with connection.cursor() as cursor:
        for sql, parameters in _inserts(model, columns, rows):
            cursor.execute(f"{sql} RETURNING id", parameters)
            ids += sorted(pk for (pk,) in cursor.fetchall())  # Ids rise, but may come in any order.
    return ids


def as_stored(
    fields: Sequence[Field], rows: Iterable[Iterable[Any]], using: str = DEFAULT_DB_ALIAS
) -> Iterator[list[Any]]:
    """Python's values, as the database takes them."""
    database = connections[using]
    special = [(n, f) for n, f in enumerate(fields) if isinstance(f, DateField | JSONField)]
    for row in map(list, rows):
        for place, field in special:
            row[place] = field.get_db_prep_save(row[place], database)
        yield row


def _inserts(
    model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> Iterator[tuple[str, list[Any]]]:
    slots = f"({', '.join(['%s'] * len(columns))})"
    for some in batched(rows, _MAX_PARAMETERS // len(columns)):
        sql = f"INSERT INTO {_target(model, columns)} VALUES {', '.join([slots] * len(some))}"
        yield sql, list(chain.from_iterable(some))


def _target(model: type[Model], columns: Sequence[str]) -> str:
    quote = connection.ops.quote_name
    return f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
