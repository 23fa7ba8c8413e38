from django.db import models

from workspace.models import Collection, Project


class Storyline(models.Model):
    """Dated entries about one collection, such as a reference timeline that came with its file."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="storylines")
    name = models.TextField(blank=True)
    entries = models.JSONField()  # as in the file format

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class TrainedModel(models.Model):
    """weave, after it has learned from a project's gold."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="trained_models")
    name = models.CharField(max_length=100)
    trained_on = models.JSONField()  # the names of the collections
    report = models.JSONField()  # a table of cross-validated scores, before and after
    content = models.BinaryField()  # a weave-model file
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name
