from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.core.exceptions import PermissionDenied
from django.db import models
from django.db.models import Q
from django.urls import reverse

from incidentweave.identifiers import MAX_IDENTIFIER_LENGTH
from workspace.guidelines import DEFAULT_SUBJECT, standard_guidelines
from workspace.roles import RIGHTS, Right, Role

SAMPLE_COLLECTION = "port-averne"


class UserManager(DjangoUserManager["User"]):
    use_in_migrations = False

    def get_by_natural_key(self, username: str | None) -> "User":
        """In any case. Two names may differ only by case, and then the exact one wins."""
        alike = self.filter(username__iexact=username).order_by("pk")
        if user := alike.filter(username=username or "").first() or alike.first():
            return user
        raise self.model.DoesNotExist


class User(AbstractUser):
    keys = models.JSONField(default=dict)  # the keys that they chose, by the name of the button

    objects = UserManager()  # type: ignore[misc]


class PersonalToken(models.Model):
    """Lets a script act as its user. Only a hash of the secret is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    secret_hash = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name


class PasswordReset(models.Model):
    """A link that sets a password once. Afterwards it stays, as the record of who made it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="password_resets")
    made_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    secret_hash = models.CharField(max_length=64, unique=True)
    # A hash of the stored password, so that any change of password ends the link.
    replaces = models.CharField(max_length=64)
    expires_at = models.DateTimeField()
    used_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Password reset for {self.user}"


class AttemptCount(models.Model):
    """The table of the database cache that throttles.py counts in. The cache fixes its columns."""

    cache_key = models.CharField(max_length=255, primary_key=True)
    value = models.TextField()
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.cache_key


class Project(models.Model):
    name = models.CharField(max_length=100)
    subject = models.CharField(
        max_length=100,
        default=DEFAULT_SUBJECT,
        help_text="Step 1 asks whether each passage reports this.",
    )
    guidelines = models.TextField(
        blank=True,
        max_length=20_000,
        help_text="Annotators open these with one key, at every step. Start a line with # for a "
        "heading, - for a point or > for an example. Left empty, the standard ones apply.",
    )
    ranks_candidates = models.BooleanField(
        "offer the likeliest incidents and pairs first",
        default=True,
        help_text="This speeds up steps 2 and 3, but could sway people. "
        "The agreement report says whose work was ranked.",
    )
    is_sample = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("project", args=[self.pk])

    @property
    def guidelines_in_force(self) -> str:
        return self.guidelines or standard_guidelines(self.subject)


class Member(models.Model):
    """A person in a project. Services take one as the proof of who is acting."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=20, choices=Role)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="member_once")]

    def __str__(self) -> str:
        return f"{self.user} in {self.project}"

    def has(self, right: Right) -> bool:
        return right in RIGHTS[Role(self.role)]

    def require(self, right: Right) -> None:
        if not self.has(right):
            raise PermissionDenied(f"Your role here, {self.role}, cannot {right.value}.")

    @property
    def can(self) -> dict[str, bool]:
        """For templates: `member.can.annotate`."""
        return {right.name.lower(): self.has(right) for right in Right}


class Departure(models.Model):
    """The role that a removed member had. Their work stays, and is read in the light of it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="departures")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    role = models.CharField(max_length=20, choices=Role)

    def __str__(self) -> str:
        return f"{self.user} left {self.project}"


class Invitation(models.Model):
    """A link that works once. With no project, it makes the installation's first account."""

    project = models.ForeignKey(Project, models.CASCADE, null=True, related_name="invitations")
    role = models.CharField(max_length=20, choices=Role)
    secret_hash = models.CharField(max_length=64, unique=True)
    invited_by = models.ForeignKey(Member, models.CASCADE, null=True, related_name="invitations")
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Invitation as {self.role}"


class JobState(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


ACTIVE_STATES = [JobState.QUEUED, JobState.RUNNING]


class Job(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="jobs")
    collection = models.ForeignKey("Collection", models.CASCADE, null=True, related_name="jobs")
    started_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=30)
    title = models.TextField()
    arguments = models.JSONField(default=dict)
    state = models.CharField(max_length=20, choices=JobState, default=JobState.QUEUED)
    progress = models.FloatField(default=0, help_text="The share done, from 0 to 1.")
    stage = models.TextField(blank=True)
    result = models.JSONField(default=dict)
    error = models.TextField(blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    is_tidy = models.BooleanField(default=False)  # ended, and its leftovers removed
    created_at = models.DateTimeField(auto_now_add=True)
    heartbeat_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]
        indexes = [  # for workers, which look for these all the time
            models.Index(fields=["state"], name="jobs_by_state"),
            models.Index(fields=["id"], condition=Q(is_tidy=False), name="untidy_jobs"),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.pk])

    @property
    def is_active(self) -> bool:
        return self.state in ACTIVE_STATES


class JobPiece(models.Model):
    """A share of a job's work, which any worker may take. It goes when the job has ended."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="pieces", db_index=False)
    number = models.PositiveIntegerField()
    result = models.BinaryField(null=True)  # None while it is only taken

    class Meta:
        constraints = [models.UniqueConstraint(fields=["job", "number"], name="piece_once")]

    def __str__(self) -> str:
        return f"Piece {self.number} of {self.job}"


class Document(models.Model):
    """An article. A project keeps one copy, however many of its collections hold it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="documents", db_index=False)
    fingerprint = models.CharField(max_length=64)
    title = models.TextField(blank=True)
    source = models.TextField(blank=True)
    published = models.TextField(blank=True)  # the ISO date or date-time, as it was written
    published_at = models.DateTimeField(null=True)  # for ordering
    published_on = models.DateField(null=True)  # for showing: the day in its own time zone

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "fingerprint"], name="document_once")
        ]

    def __str__(self) -> str:
        return self.title or "Untitled article"


class Passage(models.Model):
    """Never changed once stored, so that labels cannot drift."""

    document = models.ForeignKey(Document, models.CASCADE, related_name="passages", db_index=False)
    position = models.PositiveIntegerField()
    text = models.TextField()

    class Meta:
        ordering = ["document_id", "position"]
        constraints = [
            models.UniqueConstraint(fields=["document", "position"], name="passage_once")
        ]

    def __str__(self) -> str:
        return self.text


class Collection(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="collections")
    name = models.CharField(max_length=MAX_IDENTIFIER_LENGTH)
    query = models.TextField(blank=True)
    document_count = models.PositiveIntegerField()
    passage_count = models.PositiveIntegerField()
    # Hidden while a job is still writing it. Clearing this publishes it.
    staged_by = models.ForeignKey(Job, models.CASCADE, null=True, related_name="staged_collections")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(
                fields=["project", "name"], condition=Q(staged_by=None), name="collection_name_once"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("collection", args=[self.pk])

    @property
    def is_sample(self) -> bool:
        """Real news may be imported beside the sample, and must not be called fiction."""
        return self.name == SAMPLE_COLLECTION and self.project.is_sample


class Entry(models.Model):
    """A document's place in a collection, and the id that passage references call it by."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="entries")
    document = models.ForeignKey(Document, models.DO_NOTHING, related_name="entries")
    key = models.CharField(max_length=MAX_IDENTIFIER_LENGTH)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["collection", "key"], name="entry_key_once"),
            models.UniqueConstraint(fields=["collection", "document"], name="entry_once"),
        ]

    def __str__(self) -> str:
        return self.key
