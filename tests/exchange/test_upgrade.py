"""What the first release stored is searchable after the migrations, and its uploads import."""

import os
import subprocess
import sys

from tools.checks import ROOT

SCRIPT = """
import django
django.setup()
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

first = [("workspace", "0001_initial"), ("exchange", "0001_initial")]
old = MigrationExecutor(connection).migrate(first).apps.get_model
user = old("workspace", "User").objects.create(username="lead")
project = old("workspace", "Project").objects.create(name="Old")
collection = project.collections.create(name="old", document_count=1, passage_count=2)
document = project.documents.create(fingerprint="f")
for position, text in enumerate(["First.", "Dockers rioted."]):
    document.passages.create(position=position, text=text)
collection.entries.create(document=document, key="a")
job = project.jobs.create(kind="import", started_by=user)
job.uploads.create(name="waiting.txt", content=b"A second riot.")
call_command("migrate", verbosity=0)

from exchange.search.hits import Search, find
from workspace.jobs.runner import run_job
from workspace.models import Project

print(find(Project.objects.get(), Search(q="riot")))
run_job(job.pk)
print(sorted(find(Project.objects.get(), Search(q="riot"))))
"""


def test_an_old_database_is_indexed(tmp_path):
    settings = {
        "INCIDENTWEAVE_DATA": str(tmp_path),
        "DATABASE_URL": "",
        "DJANGO_SETTINGS_MODULE": "incidentweave_site.settings",
    }
    command = [sys.executable, "-c", SCRIPT]
    done = subprocess.run(
        command, env=os.environ | settings, cwd=ROOT, capture_output=True, text=True
    )
    assert done.stdout == "[1]\n[1, 2]\n", done.stderr
