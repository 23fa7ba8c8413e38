from django.db import models

from workspace.models import Collection, Document, Job, Project


class Bundle(models.Model):
    """Files sent together. They wait in the database, so that workers need no shared disk."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="bundles")
    # It passes from a preview to the next one, and then to the import.
    job = models.OneToOneField(Job, models.CASCADE, null=True, related_name="bundle")
    title = models.TextField()
    # The project that an archive is being restored to. It has no members until it is whole.
    restoring = models.ForeignKey(Project, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.title


class Upload(models.Model):
    """A piece of a file, small enough to write without holding up anyone's save."""

    bundle = models.ForeignKey(Bundle, models.CASCADE, related_name="uploads")
    name = models.TextField()
    offset = models.PositiveBigIntegerField(default=0)
    content = models.BinaryField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Origin(models.Model):
    """A digest of what a collection was imported from, to know the same file again."""

    collection = models.OneToOneField(Collection, models.CASCADE, related_name="origin")
    digest = models.CharField(max_length=64, db_index=True)

    def __str__(self) -> str:
        return self.digest


class SearchText(models.Model):
    """An article as one text. The full-text index is made from this table."""

    document = models.OneToOneField(
        Document, models.CASCADE, primary_key=True, related_name="search_text"
    )
    title = models.TextField()
    body = models.TextField()

    def __str__(self) -> str:
        return self.title
