"""Decisions from before undo keep their place in the history, and gain a kind, step and author."""

from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery

STEPS = {"judge": 1, "group": 2, "name": 2, "link": 3}


def describe(apps: Any, schema_editor: Any) -> None:
    networks = apps.get_model("annotation", "Network").objects
    author = Subquery(networks.filter(pk=OuterRef("network_id")).values("author_id"))
    for kind, step in STEPS.items():
        decisions = apps.get_model("annotation", "Decision").objects.filter(content__kind=kind)
        decisions.update(kind=kind, step=step, made_by_id=author)


class Migration(migrations.Migration):
    dependencies = [("annotation", "0003_history_assignments_and_gold_versions")]
    operations = [migrations.RunPython(describe, migrations.RunPython.noop)]
