from typing import Any

from django.db import migrations
from django.db.models import F


def keep_labels(apps: Any, schema_editor: Any) -> None:
    """Labels were made from row ids, and downloaded answers have them."""
    participants = apps.get_model("calibration", "Participant").objects
    participants.using(schema_editor.connection.alias).filter(is_pilot=False).update(number=F("id"))


class Migration(migrations.Migration):
    dependencies = [("calibration", "0002_participant_numbers")]

    operations = [migrations.RunPython(keep_labels, migrations.RunPython.noop)]
