from django.db import models

from workspace.models import Job


class Upload(models.Model):
    """A file that waits for its import. It is kept here so that workers need no shared disk."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="uploads")
    name = models.TextField()
    content = models.BinaryField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name
