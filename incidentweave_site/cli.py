"""The `incidentweave` command."""

import os
import sys

from incidentweave import __version__
from incidentweave.commands import COMMANDS, run_command

SITE_COMMANDS = {
    "serve": "Start the site and a job worker. This is the default.",
    "worker": "Start a job worker alone.",
    "changepassword": "Set a new password for an account.",
}


def main() -> int:
    name, *arguments = sys.argv[1:] or ["serve"]
    if name in ("help", "--help", "-h") and not arguments:
        print("Usage: incidentweave COMMAND [--help]\n")
        for command, summary in (SITE_COMMANDS | COMMANDS).items():
            print(f"  {command:<16}{summary}")
    elif name == "--version":
        print(__version__)
    elif name == "help" and arguments[0] in COMMANDS:
        return run_command(arguments[0], ["--help"])
    elif name in COMMANDS:
        return run_command(name, arguments)
    elif name.startswith("-"):
        return _run_django_command(["serve", name, *arguments])
    else:
        return _run_django_command([name, *arguments])
    return 0


def _run_django_command(arguments: list[str]) -> int:
    # Imported here so that the file commands start without Django or a data folder.
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    from incidentweave_site.database import migrate_if_needed

    os.environ["DJANGO_SETTINGS_MODULE"] = "incidentweave_site.settings"
    try:
        django.setup()
    except ImproperlyConfigured as error:
        print(f"incidentweave: {error}", file=sys.stderr)
        return 1
    if arguments[0] in ("worker", "changepassword"):  # `serve` waits until it has its port
        migrate_if_needed()
    execute_from_command_line(["incidentweave", *arguments])
    return 0
