from django.db import models
from django.urls import reverse

from annotation.models import Network
from workspace.models import Collection, Project, User


class StorylineKind(models.TextChoices):
    IMPORTED = "imported"  # a reference timeline that came with the collection's file
    PERSON = "person"  # a reference written in the editor
    RUN = "run"


class Storyline(models.Model):
    """Dated entries about one collection."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="storylines")
    kind = models.CharField(max_length=10, choices=StorylineKind, default=StorylineKind.IMPORTED)
    name = models.TextField(blank=True)
    entries = models.JSONField()  # as in the file format; a run's include those in reserve
    details = models.JSONField(default=dict)  # a run's system, parameters, notices and aspects
    # At the length that was asked for.
    date_count = models.PositiveIntegerField(default=0)
    sentence_count = models.PositiveIntegerField(default=0)
    word_count = models.PositiveIntegerField(default=0)
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="storylines")
    lines = models.JSONField(default=list)  # what the editor works on, and `entries` is made from
    is_finished = models.BooleanField(default=True)  # until then, only its author sees it

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name or "Untitled timeline"

    def get_absolute_url(self) -> str:
        return reverse("storyline", args=[self.pk])


class StorylineEdit(models.Model):
    """One change in the editor. These are only ever added."""

    storyline = models.ForeignKey(Storyline, models.CASCADE, related_name="edits", db_index=False)
    key = models.CharField(max_length=64)  # chosen by the sender, so that a retry counts once
    content = models.JSONField()
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["storyline", "key"], name="edit_once")]

    def __str__(self) -> str:
        return self.key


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


class RunScores(models.Model):
    """A run against a version of the gold. Neither ever changes, so it is worked out once."""

    run = models.ForeignKey(Network, models.CASCADE, related_name="+", db_index=False)
    gold = models.ForeignKey(Network, models.CASCADE, related_name="+")
    level = models.CharField(max_length=10)
    comparison = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "gold", "level"], name="scores_once")]

    def __str__(self) -> str:
        return f"{self.run} against {self.gold}"
