from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from incidentweave_site.backups import restore
from incidentweave_site.data_folder import DATABASE_FILE
from incidentweave_site.sqlite_files import is_in_use


class Command(BaseCommand):
    help = "Copy the data folder's SQLite database into the empty one that DATABASE_URL names."
    requires_system_checks = []

    def handle(self, *args: str, **options: Any) -> None:
        file = settings.DATA_FOLDER / DATABASE_FILE
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the empty PostgreSQL database to move to.")
        if file.exists() and is_in_use(file):
            raise CommandError(
                "Stop the site first, or what people save from now on is left behind."
            )
        restore(file)
        self.stdout.write(f"Moved. Start the site with the same DATABASE_URL. {file} is unchanged.")
