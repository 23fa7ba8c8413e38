import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("threading_app", "0002_trained_model"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="storyline",
            name="author",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="storylines",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="storyline",
            name="date_count",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="storyline",
            name="details",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="storyline",
            name="is_finished",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="storyline",
            name="kind",
            field=models.CharField(
                choices=[("imported", "Imported"), ("person", "Person"), ("run", "Run")],
                default="imported",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="storyline",
            name="lines",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="storyline",
            name="sentence_count",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="storyline",
            name="word_count",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="StorylineEdit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64)),
                ("content", models.JSONField()),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                (
                    "storyline",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="edits",
                        to="threading_app.storyline",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("storyline", "key"), name="edit_once")
                ],
            },
        ),
    ]
