"""The folder that holds an installation's database, job queue and secret key."""

import fcntl
import os
import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

KEY_FILE, DATABASE_FILE, QUEUE_FILE = "secret-key", "incidentweave.sqlite3", "queue.sqlite3"


def open_data_folder(*, with_database: bool) -> tuple[Path, str]:
    """Return the folder and its secret key, and make them if this is the first start."""
    chosen = os.environ.get("INCIDENTWEAVE_DATA") or user_data_path("incidentweave", False)
    folder = Path(chosen).expanduser().resolve()
    key_file = folder / KEY_FILE
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # The folder may be one that others can read, so each file is made private.
        for name in [KEY_FILE, DATABASE_FILE, QUEUE_FILE] if with_database else [KEY_FILE]:
            if not (folder / name).exists():
                (folder / name).touch(mode=0o600)
        if not key_file.read_text().strip():
            with key_file.open("r+") as file:
                fcntl.flock(file, fcntl.LOCK_EX)  # Processes that start at once must agree.
                if not file.read().strip():
                    file.write(secrets.token_urlsafe(50))
        return folder, key_file.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"cannot use the data folder {folder}: {error.strerror}. "
            "Set INCIDENTWEAVE_DATA to a folder that you can write to."
        ) from None
