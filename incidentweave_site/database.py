"""Make the database ready, before any process of the site uses it."""

import fcntl
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from incidentweave_site import environment
from incidentweave_site.data_folder import KEY_FILE
from incidentweave_site.models import SharedKey
from incidentweave_site.sqlite_files import copy_sqlite, written_whole
from workspace.jobs.queue import huey

_START_LOCK = 0x1EA7E


def prepare_database() -> None:
    """Several processes may start at once. One migrates, and the others wait for it."""
    with _one_at_a_time():
        if connection.vendor == "postgresql":
            _require_unicode()
        if get_ready_to_migrate():
            migrate()
        if connection.vendor == "postgresql":
            huey.storage.initialize_schema()
            if not environment.secret_key():
                own = {"secret": settings.SECRET_KEY}
                settings.SECRET_KEY = SharedKey.objects.get_or_create(pk=1, defaults=own)[0].secret


def get_ready_to_migrate() -> bool:
    """Whether there is anything to migrate. If so, a SQLite database is now backed up."""
    executor = MigrationExecutor(connection)
    is_needed = needs_migrating(executor)
    if is_needed and connection.vendor == "sqlite" and executor.loader.applied_migrations:
        _back_up()
    return is_needed


def needs_migrating(executor: MigrationExecutor) -> bool:
    """Quicker than `migrate` when there is nothing to do."""
    loader = executor.loader
    if loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise CommandError(
            "This database was made by a later version of Incidentweave, or by another program. "
            "Install that version, or use another database."
        )
    return bool(executor.migration_plan(loader.graph.leaf_nodes()))


def migrate(alias: str = DEFAULT_DB_ALIAS) -> None:
    """Data migrations use the default database, so this one stands in for it meanwhile."""
    usual, chosen = connections[DEFAULT_DB_ALIAS], connections[alias]
    connections[DEFAULT_DB_ALIAS], chosen.alias = chosen, DEFAULT_DB_ALIAS
    try:
        call_command("migrate", verbosity=0, skip_checks=True)
    finally:
        connections[DEFAULT_DB_ALIAS], chosen.alias = usual, alias


def _back_up() -> None:
    folder = settings.DATA_FOLDER / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    file = folder / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    with written_whole(file) as draft:
        copy_sqlite(connection.settings_dict["NAME"], draft)
    print(f"The database needs upgrading. A backup of it is in {file}", file=sys.stderr)


def _require_unicode() -> None:
    if (encoding := connection.connection.info.parameter_status("server_encoding")) != "UTF8":
        raise CommandError(f"The database's encoding is {encoding}. Make one with UTF8.")


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET lock_timeout = 0; SELECT pg_advisory_lock(%s)", [_START_LOCK])
        try:
            yield
        finally:
            connection.close()  # which lets go of the lock
    else:
        with (settings.DATA_FOLDER / KEY_FILE).open() as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            yield
