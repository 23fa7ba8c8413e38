from django.apps.registry import Apps
from django.db import migrations


def count_sizes(apps: Apps, schema_editor: object) -> None:
    """For the timelines that were imported before sizes were kept."""
    for storyline in apps.get_model("threading_app", "Storyline").objects.iterator(100):
        sentences = [text for entry in storyline.entries for text in entry["text"]]
        storyline.date_count = len({entry["date"] for entry in storyline.entries if entry["text"]})
        storyline.sentence_count = len(sentences)
        storyline.word_count = sum(len(text.split()) for text in sentences)
        storyline.save()


class Migration(migrations.Migration):
    dependencies = [("threading_app", "0003_storyline_runs_and_references")]

    operations = [migrations.RunPython(count_sizes, migrations.RunPython.noop)]
