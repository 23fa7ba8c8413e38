"""Large writes go in short batches, so that nobody's save waits long for a lock."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import chain, islice
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import Model

from incidentweave.progress import Progress

BATCH_SIZE = 1000
_MAX_PARAMETERS = 999
_next_turn = ContextVar("next_turn", default=0.0)
# Called first in each short write. A job's raises once the job has passed to another worker.
write_guard: ContextVar[Callable[[], None]] = ContextVar("write_guard", default=lambda: None)

T = TypeVar("T")


@contextmanager
def short_write() -> Iterator[None]:
    """One of many transactions in a row.

    SQLite keeps no queue: a waiting save only tries again now and then, and needs a gap to hit.
    So there, the lock stays free for as long as the last one held it.
    """
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(max(0, _next_turn.get() - time.monotonic()))
    with transaction.atomic():
        start = time.monotonic()
        write_guard.get()()
        yield
    _next_turn.set(2 * time.monotonic() - start)


def batched(items: Iterable[T], size: int = BATCH_SIZE) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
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
    quote = database.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            with database.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
            return
        slots = f"({', '.join(['%s'] * len(columns))})"
        for some in batched(rows, _MAX_PARAMETERS // len(columns)):
            sql = f"INSERT INTO {target} VALUES {', '.join([slots] * len(some))}"
            cursor.execute(sql, list(chain.from_iterable(some)))
