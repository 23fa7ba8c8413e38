"""The queue lives in PostgreSQL if the data does, and else in a SQLite file of its own."""

from django.conf import settings
from django.db import close_old_connections, connection
from huey import Huey, PostgresHuey, SqliteHuey

from workspace.jobs.runner import run_job

_NAME = "incidentweave"


def _open_queue() -> Huey:
    if connection.vendor != "postgresql":
        return SqliteHuey(_NAME, filename=str(settings.JOB_QUEUE_FILE), results=False, timeout=20)
    import psycopg

    return PostgresHuey(
        _NAME,
        results=False,
        create_tables=False,  # Nothing connects on import. `prepare_database` makes them.
        connection=lambda: psycopg.connect(**connection.get_connection_params()),
    )


huey = _open_queue()


@huey.task(name="run_job")
def enqueue(job_id: int) -> None:
    """Calling this sends a job's id to the workers. Sending one twice is harmless."""
    close_old_connections()  # The database may have been away since this thread's last job.
    run_job(job_id)
