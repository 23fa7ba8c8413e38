import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


def copy_sqlite(source: Path, target: Path) -> None:
    """One moment's data, even while others write. It replaces all of the target, or nothing."""
    reading = sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)
    with closing(reading), closing(sqlite3.connect(target)) as writing:
        reading.backup(writing)


@contextmanager
def written_whole(file: Path) -> Iterator[Path]:
    """Gives a database to write, which becomes `file`: private, on the disk, and needing no log."""
    with tempfile.TemporaryDirectory(dir=file.parent, prefix=".draft-") as folder:
        draft = Path(folder, file.name)
        draft.touch(mode=0o600)
        yield draft
        with closing(sqlite3.connect(draft)) as database:
            database.execute("PRAGMA journal_mode=DELETE")
        with draft.open() as written:
            os.fsync(written.fileno())
        draft.replace(file)


def is_in_use(file: Path) -> bool:
    """Whether another process has it open."""
    with closing(sqlite3.connect(file, timeout=0)) as database:
        try:
            database.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.OperationalError:
            return True
    return False
