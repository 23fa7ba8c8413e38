from datetime import timedelta
from functools import cached_property

import msgspec
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Exists, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from incidentweave import collection as library
from incidentweave.network import Network
from incidentweave.storyline import Storyline
from incidentweave.studies.material import Material
from workspace.guidelines import DEFAULT_SUBJECT
from workspace.models import Collection, Project
from workspace.secrets import new_secret

# What was typed just before the deadline needs this long to arrive.
GRACE = timedelta(seconds=2)


def consent_to(subject: str) -> str:
    return (
        f"You will read news about {subject}, and answer short questions against the clock. "
        "We store your answers, their times, whether you searched the page or left it, and any "
        "panel id in your link. You may stop at any time."
    )


class StudyState(models.TextChoices):
    DRAFT = "draft"
    OPEN = "open"
    CLOSED = "closed"


class Study(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="studies")
    name = models.CharField(max_length=100, help_text="Participants see this.")
    consent = models.TextField(
        default=consent_to(DEFAULT_SUBJECT),
        max_length=20_000,
        help_text="They must agree to this first.",
    )
    seconds = models.PositiveIntegerField(
        "seconds for each reading",
        default=300,
        validators=[MinValueValidator(5), MaxValueValidator(3600)],
    )
    readings_each = models.PositiveSmallIntegerField(
        "most readings for one participant",
        default=3,
        validators=[MinValueValidator(1), MaxValueValidator(20)],
        help_text="No one reads the same collection twice.",
    )
    completion_code = models.CharField(
        max_length=100, blank=True, help_text="Your panel's. If empty, each person gets their own."
    )
    seed = models.PositiveIntegerField(default=0, help_text="For degrading and question order.")
    state = models.CharField(max_length=10, choices=StudyState, default=StudyState.DRAFT)
    link_secret = models.CharField(max_length=64, unique=True, default=new_secret)
    last_number = models.PositiveBigIntegerField(default=0)  # so that none is given twice
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("study", args=[self.pk])

    @property
    def is_draft(self) -> bool:
        return self.state == StudyState.DRAFT

    @property
    def link(self) -> str:
        return reverse("join_study", args=[self.link_secret])


class Part(models.Model):
    """One collection in a study. It keeps its own copy, so it outlives the collection."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="parts")
    collection = models.ForeignKey(Collection, models.SET_NULL, null=True, related_name="+")
    name = models.TextField()
    articles = models.JSONField()  # as in a collection file

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["study", "collection"], name="part_once")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("study_part", args=[self.pk])

    @cached_property
    def source(self) -> library.Collection:
        return msgspec.convert(self.articles, library.Collection)

    @cached_property
    def texts(self) -> dict[str, str]:
        """By reference, in the order of the news stream."""
        return {each.reference: each.text for each in self.source.passages()}


class Question(models.Model):
    part = models.ForeignKey(Part, models.CASCADE, related_name="questions")
    text = models.CharField(max_length=500)
    accepted = models.JSONField()
    passages = models.JSONField()  # the references of those that hold the answer
    position = models.PositiveSmallIntegerField(default=0)  # as participants are asked

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.text


class ConditionKind(models.TextChoices):
    ARTICLES = "articles"
    NETWORK = "network"
    DEGRADED = "degraded"
    STORYLINE = "storyline"


class Condition(models.Model):
    """One way to show a part."""

    part = models.ForeignKey(Part, models.CASCADE, related_name="conditions")
    kind = models.CharField(max_length=10, choices=ConditionKind)
    name = models.TextField()
    target = models.FloatField(null=True)
    similarity = models.FloatField(null=True)  # SQ_Sim against the gold, when it was added
    content = models.JSONField(null=True)  # the network or the storyline, as in its file
    is_personal = models.BooleanField(default=False)  # a person's work, which others are blind to

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["part", "name"], name="condition_once")]

    def __str__(self) -> str:
        return self.name

    @property
    def material(self) -> Material:
        if self.content is None:
            return Material(self.part.source)
        if self.kind == ConditionKind.STORYLINE:
            return Material(self.part.source, storyline=msgspec.convert(self.content, Storyline))
        return Material(self.part.source, network=msgspec.convert(self.content, Network))


class Participant(models.Model):
    """No name, address or browser is stored."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="participants")
    number = models.PositiveBigIntegerField(null=True)  # None in a pilot, or from an older archive
    secret_hash = models.CharField(max_length=64, unique=True)
    panel_id = models.CharField(max_length=200, blank=True)
    code = models.CharField(max_length=100)
    is_pilot = models.BooleanField(default=False)
    has_practised = models.BooleanField(default=False)
    excluded_because = models.CharField(max_length=500, blank=True)
    joined_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["study", "panel_id"], condition=~Q(panel_id=""), name="panel_id_once"
            )
        ]

    def __str__(self) -> str:
        return f"P{self.number or self.pk}"


class ReadingQuerySet(models.QuerySet["Reading"]):
    def real(self) -> "ReadingQuerySet":
        return self.filter(participant__is_pilot=False, participant__excluded_because="")

    def counted(self) -> "ReadingQuerySet":
        """Ended, and not abandoned: its reader answered something, or stayed to the end."""
        answered = Exists(Answer.objects.filter(reading=OuterRef("pk")).exclude(key=""))
        ran_out = Q(answered, deadline__lt=timezone.now() - GRACE)
        return self.real().filter(Q(finished_at__isnull=False) | ran_out)


class Reading(models.Model):
    participant = models.ForeignKey(Participant, models.CASCADE, related_name="readings")
    part = models.ForeignKey(Part, models.CASCADE, related_name="readings")
    condition = models.ForeignKey(Condition, models.CASCADE, related_name="readings")
    assigned_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    deadline = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    find_attempts = models.PositiveIntegerField(default=0)
    seconds_away = models.FloatField(default=0)

    objects = ReadingQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["participant", "part"], name="one_reading_a_part")
        ]

    def __str__(self) -> str:
        return f"{self.participant} on {self.part}"

    @property
    def seconds_left(self) -> float:
        if not self.deadline or self.finished_at:
            return 0
        return max(0, (self.deadline - timezone.now()).total_seconds())


class Answer(models.Model):
    reading = models.ForeignKey(Reading, models.CASCADE, related_name="answers", db_index=False)
    question = models.ForeignKey(Question, models.CASCADE, related_name="answers")
    text = models.TextField(blank=True)
    key = models.TextField(blank=True)  # the same for answers that differ only in spelling
    typed_at = models.FloatField(default=-1)  # seconds in, by the browser; it only orders saves
    saved_at = models.DateTimeField(null=True)
    late_text = models.TextField(blank=True)  # arrived after the deadline, so kept but not scored

    class Meta:
        constraints = [models.UniqueConstraint(fields=["reading", "question"], name="answer_once")]

    def __str__(self) -> str:
        return self.text


class Grade(models.Model):
    """A person's verdict on every answer to a question that has this key."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="grades", db_index=False)
    key = models.TextField()
    is_correct = models.BooleanField()
    graded_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "key"], name="grade_once")]

    def __str__(self) -> str:
        return self.key
