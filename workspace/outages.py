"""Tell a database that is full or away from a bug, and say so plainly."""

import errno
import logging
import time

DISK_FULL = "The server's disk is full"
DATABASE_AWAY = "The database is not answering"

_SQLITE_FULL, _POSTGRESQL_FULL = ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE"), "53100"
_SQLITE_AWAY = "SQLITE_BUSY", "SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY"
# Connections, deadlocks, resources, locks, and a server that is stopping.
_POSTGRESQL_AWAY = "08", "40", "53", "55", "57"
_LOG_EVERY_SECONDS = 10


def outage_behind(error: BaseException) -> str | None:
    """The cause in words, if trying again later may work."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return DISK_FULL
    cause = error.__cause__ or error
    # Django and each driver have classes of their own by these standard names.
    names = {each.__name__ for each in type(error).__mro__}
    # A result from PostgreSQL that the server did not send has no code, and so no such class.
    if not (names & {"OperationalError", "InterfaceError"} or getattr(cause, "pgresult", None)):
        return None
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None)
    if code in (*_SQLITE_FULL, _POSTGRESQL_FULL):
        return DISK_FULL
    is_away = code is None or code.startswith(_SQLITE_AWAY + _POSTGRESQL_AWAY)
    return DATABASE_AWAY if is_away else None


class OutageFilter(logging.Filter):
    """An outage is one line now and then, and not a traceback for each request or poll."""

    _quiet_until = 0.0

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info and record.exc_info[1]
        if not error or not (outage := outage_behind(error)):
            return True
        if time.monotonic() < self._quiet_until:
            return False
        self._quiet_until = time.monotonic() + _LOG_EVERY_SECONDS
        record.msg, record.args = "%s: %s", (outage, " ".join(str(error).split()))
        record.exc_info = record.exc_text = None
        return True
