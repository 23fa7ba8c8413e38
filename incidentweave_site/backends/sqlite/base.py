"""Writers take turns.

SQLite keeps no queue: one who finds it locked sleeps longer and longer, up to 100 ms at a time, and
may miss every gap. Here a process's threads line up, and the first in line asks every millisecond.
"""

import threading
import time
from collections import defaultdict

from django.db import OperationalError
from django.db.backends.sqlite3 import base

_lines: dict[str, threading.Lock] = defaultdict(threading.Lock)  # by file


class DatabaseWrapper(base.DatabaseWrapper):
    transaction_mode: str
    _turn: "threading.Lock | None" = None

    def _start_transaction_under_autocommit(self) -> None:
        if self.transaction_mode != "IMMEDIATE":
            return super()._start_transaction_under_autocommit()  # type: ignore[misc]
        patience = self.settings_dict["OPTIONS"]["timeout"]
        deadline = time.monotonic() + patience
        if (line := _lines[str(self.settings_dict["NAME"])]).acquire(timeout=patience):
            self._turn = line
        self.connection.execute("PRAGMA busy_timeout = 1")
        try:
            self._begin_by(deadline)
        except BaseException:
            self._end_turn()
            raise
        finally:
            self.connection.execute(f"PRAGMA busy_timeout = {1000 * patience}")
        return None

    def _begin_by(self, deadline: float) -> None:
        while True:
            try:
                return super()._start_transaction_under_autocommit()  # type: ignore[misc]
            except OperationalError as error:
                if "locked" not in str(error) or time.monotonic() > deadline:
                    raise

    def _commit(self) -> None:
        super()._commit()  # type: ignore[misc]
        self._end_turn()

    def _rollback(self) -> None:
        super()._rollback()  # type: ignore[misc]
        self._end_turn()

    def _close(self) -> None:
        self._end_turn()
        super()._close()  # type: ignore[misc]

    def _end_turn(self) -> None:
        if turn := self._turn:
            self._turn = None
            turn.release()
