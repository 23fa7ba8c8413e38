"""A backup is one SQLite file, whichever database it is from. It restores into either."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.apps import apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import BinaryField, Model

from exchange.models import SearchText
from exchange.search.index import index_documents
from incidentweave.progress import silent
from incidentweave_site import environment
from incidentweave_site.database import migrate, needs_migrating, prepare_database
from incidentweave_site.sqlite_files import copy_sqlite, written_whole
from workspace.bulk import as_stored, batched, insert_values
from workspace.models import Document, User
from workspace.snapshots import snapshot

_FILE = "file"  # the alias of a backup while it is open


def back_up(file: Path) -> None:
    if file.exists():
        raise CommandError(f"{file} exists already. Choose another name.")
    if not _has_accounts():
        raise CommandError(
            "There is nothing to back up: this installation has no accounts. "
            "Check INCIDENTWEAVE_DATA and DATABASE_URL."
        )
    with written_whole(file) as draft:
        if connection.vendor == "sqlite":
            copy_sqlite(connection.settings_dict["NAME"], draft)
            return
        if needs_migrating(MigrationExecutor(connection)):
            raise CommandError("This database is from an earlier version. Back it up with that.")
        with _opened(draft), snapshot(), transaction.atomic(_FILE):
            _copy_tables(_tables(), source=DEFAULT_DB_ALIAS, target=_FILE)


def restore(file: Path) -> None:
    """All or nothing, and only where it replaces nobody's work."""
    if not file.is_file():
        raise CommandError(f"There is no file {file}.")
    if _has_accounts():
        raise CommandError(
            "This installation has accounts already, and their work would be lost. Set "
            "INCIDENTWEAVE_DATA to an empty folder, or DATABASE_URL to an empty database."
        )
    with tempfile.TemporaryDirectory() as folder:
        copy = _checked_copy(file, Path(folder, "copy.sqlite3"))
        with _opened(copy):
            if connection.vendor == "sqlite":
                connection.close()
                copy_sqlite(copy, connection.settings_dict["NAME"])
                return
            prepare_database()
            with transaction.atomic():
                _copy_tables(_tables(but=SearchText), source=_FILE, target=DEFAULT_DB_ALIAS)
                _analyse()
                index_documents(Document.objects.all(), silent)
            _analyse()


def _has_accounts() -> bool:
    return User._meta.db_table in connection.introspection.table_names() and User.objects.exists()


def _checked_copy(file: Path, copy: Path) -> Path:
    """It is the copy that gets migrated, so the backup stays as it is."""
    try:
        copy_sqlite(file, copy)
        with closing(sqlite3.connect(copy)) as database:
            is_whole = database.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
            if is_whole and database.execute(f"SELECT 1 FROM {User._meta.db_table}").fetchone():
                return copy
    except sqlite3.DatabaseError as error:
        if not error.sqlite_errorname.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT", "SQLITE_ERR")):
            raise
    raise CommandError(f"{file} is not a backup of an installation with accounts, or is damaged.")


@contextmanager
def _opened(file: Path) -> Iterator[None]:
    """As the database `_FILE`, with this version's tables."""
    given = {DEFAULT_DB_ALIAS: environment.sqlite(file)}
    connections.settings[_FILE] = connections.configure_settings(given)[DEFAULT_DB_ALIAS]
    try:
        if needs_migrating(MigrationExecutor(connections[_FILE])):
            migrate(_FILE)
        yield
    finally:
        connections[_FILE].close()
        del connections[_FILE], connections.settings[_FILE]


def _tables(but: type[Model] | None = None) -> list[type[Model]]:
    models = apps.get_models(include_auto_created=True)
    return [each for each in models if each is not but and not each._meta.proxy]


def _copy_tables(tables: list[type[Model]], *, source: str, target: str) -> None:
    """Rows keep their ids. References are checked at the commit, so any order will do."""
    database = connections[target]
    names = [each._meta.db_table for each in tables]
    database.ops.execute_sql_flush(database.ops.sql_flush(no_style(), names, allow_cascade=True))
    for table in tables:
        fields = table._meta.concrete_fields
        columns = [str(each.column) for each in fields]
        rows = table._base_manager.using(source).order_by("pk")
        # A row with a file in it may be megabytes long.
        size = 10 if any(isinstance(each, BinaryField) for each in fields) else 2000
        for batch in batched(rows.values_list(*(f.attname for f in fields)).iterator(size), size):
            insert_values(table, columns, as_stored(fields, batch, target), using=target)
        _copy_last_id(table, source=source, target=target)


def _copy_last_id(table: type[Model], *, source: str, target: str) -> None:
    """Jobs and people's links may still name a deleted row, so its id must not be given again."""
    if table._meta.auto_field is None:
        return
    name = table._meta.db_table
    sequence = "pg_get_serial_sequence(%s, 'id')"
    with connections[source].cursor() as reading, connections[target].cursor() as writing:
        if connections[source].vendor == "sqlite":
            reading.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [name])
            if last := reading.fetchone()[0]:
                writing.execute(f"SELECT setval({sequence}, %s)", [name, last])
        else:
            reading.execute(f"SELECT pg_sequence_last_value({sequence})", [name])
            if last := reading.fetchone()[0]:
                writing.execute("DELETE FROM sqlite_sequence WHERE name = %s", [name])
                writing.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [name, last])


def _analyse() -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"ANALYZE {', '.join(each._meta.db_table for each in _tables())}")
