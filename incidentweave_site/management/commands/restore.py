from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from incidentweave_site.backups import restore


class Command(BaseCommand):
    help = "Fill an empty installation from a backup."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `backup` wrote")

    def handle(self, *args: str, file: Path, **options: Any) -> None:
        restore(file)
        self.stdout.write(f"Restored {file}. The site is ready to start.")
