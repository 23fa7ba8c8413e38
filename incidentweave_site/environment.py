"""Settings that come from environment variables. A bad one stops the start, and says why."""

import ipaddress
import os
from pathlib import Path
from typing import Any, cast
from urllib.parse import SplitResult, urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from incidentweave_site.data_folder import DATABASE_FILE

WAIT_SECONDS = 20  # for a lock
_MIN_KEY_LENGTH = 50


def database_url() -> str:
    return os.environ.get("DATABASE_URL", "").strip()


def database(folder: Path) -> dict[str, Any]:
    if url := database_url():
        return postgresql(url)
    return sqlite(folder / DATABASE_FILE)


def sqlite(file: Path) -> dict[str, Any]:
    return {
        "ENGINE": "incidentweave_site.backends.sqlite",
        "NAME": file,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Without IMMEDIATE, a transaction that reads and then writes fails instead of waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": WAIT_SECONDS,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def postgresql(url: str) -> dict[str, Any]:
    try:
        found = dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    except ValueError:  # Its message may quote the password.
        found = {}
    if found.get("ENGINE") != "django.db.backends.postgresql" or not found["NAME"]:
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgresql://USER:PASSWORD@HOST:PORT/NAME, with signs "
            "such as # and / in the password percent-encoded. For SQLite, leave it unset."
        )
    options = {
        "connect_timeout": 5,
        "tcp_user_timeout": 1000 * WAIT_SECONDS,  # or a cut line hangs a request for minutes
        # The second frees the locks of a machine that has lost its power or its line.
        "options": f"-c lock_timeout={WAIT_SECONDS}s -c idle_in_transaction_session_timeout=2min "
        "-c jit=off",
    }
    given = cast(dict[str, Any], found.get("OPTIONS", {}))
    return found | {"ENGINE": "incidentweave_site.backends.postgresql", "OPTIONS": options | given}


def secret_key() -> str:
    """Empty if none is given."""
    key = os.environ.get("INCIDENTWEAVE_SECRET_KEY", "").strip()
    if key and (len(key) < _MIN_KEY_LENGTH or len(set(key)) < 5):
        raise ImproperlyConfigured(
            f"INCIDENTWEAVE_SECRET_KEY must be at least {_MIN_KEY_LENGTH} random characters. "
            "Leave it unset to have one made."
        )
    return key


def public_url() -> SplitResult | None:
    """Where people reach a site that is behind a proxy with TLS."""
    if not (text := os.environ.get("INCIDENTWEAVE_URL", "").strip().rstrip("/").lower()):
        return None
    try:
        url = urlsplit(text)
        if url.hostname and url.port != 0 and text == f"https://{url.netloc.rpartition('@')[2]}":
            return url
    except ValueError:
        pass
    raise ImproperlyConfigured(
        f"INCIDENTWEAVE_URL is {text!r}, and must be https:// and a host, with no path, "
        "such as https://weave.example.org."
    )


def proxy_address() -> str:
    text = os.environ.get("INCIDENTWEAVE_PROXY", "").strip() or "127.0.0.1"
    try:
        return str(ipaddress.ip_address(text))
    except ValueError:
        raise ImproperlyConfigured(
            f"INCIDENTWEAVE_PROXY is {text!r}, and must be one IP address."
        ) from None


def allowed_hosts(url: SplitResult | None) -> list[str]:
    names = os.environ.get("INCIDENTWEAVE_ALLOWED_HOSTS", "").replace(",", " ").split()
    if wrong := [name for name in names if "/" in name]:
        raise ImproperlyConfigured(
            f"INCIDENTWEAVE_ALLOWED_HOSTS holds {wrong[0]!r}, and takes host names alone."
        )
    own = [url.netloc.removesuffix(f":{url.port}")] if url else []
    return ["localhost", "127.0.0.1", "[::1]", *own, *names]
