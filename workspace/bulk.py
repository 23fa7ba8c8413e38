"""For the largest writes: rows with no model instances, and gaps for other writers."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import chain
from typing import Any

from django.db import connection, transaction
from django.db.models import Model

_MAX_PARAMETERS = 999
_next_turn = ContextVar("next_turn", default=0.0)


@contextmanager
def short_write() -> Iterator[None]:
    """One of many transactions in a row. The lock stays free for as long as the last one held it.

    SQLite keeps no queue: a waiting save only tries again now and then, and needs a gap to hit.
    """
    if not connection.in_atomic_block:
        time.sleep(max(0, _next_turn.get() - time.monotonic()))
    with transaction.atomic():
        start = time.monotonic()
        yield
    _next_turn.set(2 * time.monotonic() - start)


def insert_values(
    model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]
) -> None:
    """Several times faster than `bulk_create`. Values must be as the database takes them."""
    quote = connection.ops.quote_name
    head = f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(map(quote, columns))}) VALUES "
    slots, size = f"({', '.join(['%s'] * len(columns))})", _MAX_PARAMETERS // len(columns)
    with connection.cursor() as cursor:
        for start in range(0, len(rows), size):
            some = rows[start : start + size]
            cursor.execute(head + ", ".join([slots] * len(some)), list(chain.from_iterable(some)))
