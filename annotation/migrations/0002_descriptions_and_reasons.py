from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotation", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="incident",
            name="date",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="incident",
            name="date_is_stated",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="incident",
            name="key_passage",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="incident",
            name="place",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="judgement",
            name="confidence",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="judgement",
            name="incident_confidence",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="pair",
            name="reason",
            field=models.TextField(blank=True),
        ),
    ]
