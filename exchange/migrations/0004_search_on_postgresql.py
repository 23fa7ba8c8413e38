"""PostgreSQL's full-text index. The model does not name its columns, since SQLite has none."""

from django.db import migrations


def add_index(apps, schema_editor):  # type: ignore[no-untyped-def]
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute(
            "ALTER TABLE exchange_searchtext ADD words tsvector NOT NULL, ADD stems text NOT NULL"
        )
        schema_editor.execute(
            "CREATE INDEX exchange_search ON exchange_searchtext USING gin (words)"
        )


class Migration(migrations.Migration):
    dependencies = [("exchange", "0003_search")]

    operations = [migrations.RunPython(add_index)]
