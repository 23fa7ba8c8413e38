"""SQLite's full-text index. A later change to SearchText must make its triggers again."""

import django.db.models.deletion
from django.db import migrations, models

from incidentweave.text.queries import searchable

INDEX = [
    """CREATE VIRTUAL TABLE exchange_search USING fts5(
        title, body, content=exchange_searchtext, content_rowid=document_id,
        tokenize='porter unicode61 remove_diacritics 2')""",
    """CREATE TRIGGER exchange_search_add AFTER INSERT ON exchange_searchtext BEGIN
        INSERT INTO exchange_search(rowid, title, body) VALUES (new.document_id, new.title, new.body);
    END""",
    """CREATE TRIGGER exchange_search_remove AFTER DELETE ON exchange_searchtext BEGIN
        INSERT INTO exchange_search(exchange_search, rowid, title, body)
        VALUES ('delete', old.document_id, old.title, old.body);
    END""",
]


def add_index(apps, schema_editor):  # type: ignore[no-untyped-def]
    if schema_editor.connection.vendor == "sqlite":
        for statement in INDEX:
            schema_editor.execute(statement)


def index_stored_articles(apps, schema_editor):  # type: ignore[no-untyped-def]
    SearchText = apps.get_model("exchange", "SearchText")
    documents = apps.get_model("workspace", "Document").objects.order_by("id")
    last = 0
    while batch := list(documents.filter(id__gt=last).prefetch_related("passages")[:200]):
        SearchText.objects.bulk_create(
            SearchText(
                document=each,
                title=searchable(each.title),
                body=searchable("\n".join(passage.text for passage in each.passages.all())),
            )
            for each in batch
        )
        last = batch[-1].id


class Migration(migrations.Migration):
    dependencies = [("exchange", "0002_bundles")]

    operations = [
        migrations.CreateModel(
            name="SearchText",
            fields=[
                (
                    "document",
                    models.OneToOneField(
                        "workspace.document",
                        django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="search_text",
                        serialize=False,
                    ),
                ),
                ("title", models.TextField()),
                ("body", models.TextField()),
            ],
        ),
        migrations.RunPython(add_index),
        migrations.RunPython(index_stored_articles, migrations.RunPython.noop),
    ]
