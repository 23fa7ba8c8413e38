"""Tell a database that is full or away from a bug, and say so plainly."""

import errno

from django.db import InterfaceError, OperationalError

DISK_FULL = "The server's disk is full"
DATABASE_AWAY = "The database is not answering"

_SQLITE_FULL, _POSTGRESQL_FULL = ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE"), "53100"
_SQLITE_AWAY = "SQLITE_BUSY", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY"
# Connections, deadlocks, resources, locks, and a server that is stopping.
_POSTGRESQL_AWAY = "08", "40", "53", "55", "57"


def outage_behind(error: BaseException) -> str | None:
    """The cause in words, if trying again later may work."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return DISK_FULL
    if not isinstance(error, OperationalError | InterfaceError):
        return None
    cause = error.__cause__
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None)
    if code in (*_SQLITE_FULL, _POSTGRESQL_FULL):
        return DISK_FULL
    is_away = code is None or code.startswith(_SQLITE_AWAY + _POSTGRESQL_AWAY)
    return DATABASE_AWAY if is_away else None
