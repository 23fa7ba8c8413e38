"""The `incidentweave` command."""

import os
import sys

from incidentweave import __version__
from incidentweave.commands import COMMANDS, run_command

SITE_COMMANDS = {
    "serve": "Start the site and a job worker. This is the default.",
    "worker": "Start a job worker alone.",
    "changepassword": "Set a new password for an account.",
    "backup": "Write the whole installation to one file.",
    "restore": "Fill an empty installation from a backup.",
    "move-to-postgresql": "Copy the SQLite database into the one that DATABASE_URL names.",
}


def main() -> int:
    # The matrices are small, so more threads only spin, and crawl when the cores are shared.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    name, *arguments = sys.argv[1:] or ["serve"]
    if name in ("help", "--help", "-h") and not arguments:
        print("Usage: incidentweave COMMAND [--help]\n")
        for command, summary in (SITE_COMMANDS | COMMANDS).items():
            print(f"  {command:<20}{summary}")
    elif name == "--version":
        print(__version__)
    elif name == "help" and arguments[0] in COMMANDS:
        return run_command(arguments[0], ["--help"])
    elif name in COMMANDS:
        return run_command(name, arguments)
    elif name.startswith("-"):
        return _run_django_command(["serve", name, *arguments])
    else:
        # Django names a command after its module.
        named = (
            each.replace("-", "_") if each == "move-to-postgresql" else each
            for each in sys.argv[1:]
        )
        return _run_django_command(list(named) or [name])
    return 0


def _run_django_command(arguments: list[str]) -> int:
    # Imported here so that the file commands start without Django or a data folder.
    import sqlite3

    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import CommandError, execute_from_command_line, get_commands
    from django.db import DatabaseError

    os.environ["DJANGO_SETTINGS_MODULE"] = "incidentweave_site.settings"
    try:
        django.setup()
        from incidentweave_site import database

        if arguments[0] not in (*get_commands(), "help"):
            raise CommandError(f"there is no command {arguments[0]!r}; --help lists them")
        if arguments[0] in ("worker", "changepassword"):  # `serve` waits until it has its port
            database.prepare_database()
        elif arguments[0] == "migrate":
            database.get_ready_to_migrate()
        execute_from_command_line(["incidentweave", *arguments])
    except (ImproperlyConfigured, CommandError, OSError) as error:
        problem = str(error)
    except (DatabaseError, sqlite3.Error) as error:
        problem = f"cannot use the database: {str(error).strip().splitlines()[0]}"
    else:
        return 0
    print(f"incidentweave: {problem}", file=sys.stderr)
    return 1
