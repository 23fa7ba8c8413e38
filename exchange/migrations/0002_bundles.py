import django.db.models.deletion
from django.db import migrations, models

CASCADE, SET_NULL = django.db.models.deletion.CASCADE, django.db.models.deletion.SET_NULL


def bundle_waiting_uploads(apps, schema_editor):  # type: ignore[no-untyped-def]
    bundles = apps.get_model("exchange", "Bundle").objects
    for job in apps.get_model("workspace", "Job").objects.filter(uploads__isnull=False).distinct():
        job.uploads.update(bundle=bundles.create(project=job.project, job=job, title=job.title))


def primary_key():  # type: ignore[no-untyped-def]
    return "id", models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


class Migration(migrations.Migration):
    dependencies = [("exchange", "0001_initial"), ("workspace", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="Bundle",
            fields=[
                primary_key(),
                (
                    "project",
                    models.ForeignKey("workspace.project", CASCADE, related_name="bundles"),
                ),
                (
                    "job",
                    models.OneToOneField(
                        "workspace.job", CASCADE, null=True, related_name="bundle"
                    ),
                ),
                ("title", models.TextField()),
                (
                    "restoring",
                    models.ForeignKey("workspace.project", SET_NULL, null=True, related_name="+"),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.AddField("upload", "offset", models.PositiveBigIntegerField(default=0)),
        migrations.AddField(
            "upload",
            "bundle",
            models.ForeignKey("exchange.bundle", CASCADE, null=True, related_name="uploads"),
        ),
        migrations.RunPython(bundle_waiting_uploads),
        migrations.RemoveField("upload", "job"),
        migrations.AlterField(
            "upload",
            "bundle",
            models.ForeignKey("exchange.bundle", CASCADE, related_name="uploads"),
        ),
        migrations.CreateModel(
            name="Origin",
            fields=[
                primary_key(),
                (
                    "collection",
                    models.OneToOneField("workspace.collection", CASCADE, related_name="origin"),
                ),
                ("digest", models.CharField(db_index=True, max_length=64)),
            ],
        ),
    ]
