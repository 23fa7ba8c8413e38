from django.db import models

from workspace.models import Collection


class Storyline(models.Model):
    """Dated entries about one collection, such as a reference timeline that came with its file."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="storylines")
    name = models.TextField(blank=True)
    entries = models.JSONField()  # as in the file format

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name
