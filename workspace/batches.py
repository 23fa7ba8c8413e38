"""Large writes go in short batches, so that nobody's save waits long for SQLite's write lock."""

from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

from django.db.models import Model

from incidentweave.progress import Progress

BATCH_SIZE = 2000

M = TypeVar("M", bound=Model)


def insert(model: type[M], rows: Iterable[M], total: int, progress: Progress) -> list[int]:
    """Save the rows, and return their ids."""
    ids: list[int] = []
    remaining = iter(rows)
    while batch := list(islice(remaining, BATCH_SIZE)):
        progress(len(ids) / total, f"Saving {model._meta.verbose_name_plural}")
        ids += [row.pk for row in model._default_manager.bulk_create(batch)]
    return ids
