from django.db import connection
from django.db.models import Model


def lock(row: Model) -> None:
    """Until the transaction ends, others who lock this row wait. Call it before check-then-write.

    On SQLite, every transaction holds the one write lock already.
    """
    if connection.features.has_select_for_update and connection.in_atomic_block:
        # Without no_key, adding any row that refers to this one would wait too.
        rows = type(row)._base_manager.select_for_update(no_key=True)
        list(rows.filter(pk=row.pk).values_list("pk"))
