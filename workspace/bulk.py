"""For the largest writes: rows with no model instances, and gaps for other writers."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import Model


@contextmanager
def short_write() -> Iterator[None]:
    """One of many transactions in a row. It then rests, for as long as it held the lock.

    SQLite keeps no queue: a waiting save only tries again now and then, and needs a gap to hit.
    """
    with transaction.atomic():
        start = time.monotonic()
        yield
        held = time.monotonic() - start
    if not connection.in_atomic_block:
        time.sleep(held)


def insert_values(
    model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]
) -> None:
    """Several times faster than `bulk_create`. Values must be as the database takes them."""
    quote = connection.ops.quote_name
    names, slots = ", ".join(map(quote, columns)), ", ".join(["%s"] * len(columns))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({slots})", rows
        )
