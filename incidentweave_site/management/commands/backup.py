from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from incidentweave_site.backups import back_up


class Command(BaseCommand):
    help = "Write the whole installation to one file. People can go on working."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that does not exist yet")

    def handle(self, *args: str, file: Path, **options: Any) -> None:
        back_up(file)
        self.stdout.write(f"Backed up to {file} ({file.stat().st_size / 2**20:,.1f} MB).")
