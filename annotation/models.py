from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from incidentweave.identifiers import MAX_IDENTIFIER_LENGTH
from incidentweave.network import LINK_TYPES
from workspace.models import Collection, Job, Member, Passage, User


class NetworkKind(models.TextChoices):
    GOLD = "gold"
    PERSON = "person"
    LABEL_SET = "label-set"  # counts in agreement as a coder, but is nobody's own work
    RUN = "run"
    DRAFT = "draft"  # the adjudicators' work, which is frozen into versions of the gold
    COPYING = "copying"  # seen by nobody until it is whole


CODER_KINDS = [NetworkKind.PERSON, NetworkKind.LABEL_SET]


class PairCoverage(models.TextChoices):
    """What it means that two incidents have no Pair row."""

    NONE = "none", "Links were not annotated"
    LISTED = "listed", "The pair is not yet seen"
    ALL = "all", "The pair has no link"


class Network(models.Model):
    """One opinion about one collection. Only a person's, and the draft, change once stored."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="networks")
    kind = models.CharField(max_length=20, choices=NetworkKind)
    name = models.CharField(max_length=200)
    author = models.ForeignKey(User, models.PROTECT, null=True, related_name="networks")
    system = models.TextField(blank=True)
    parameters = models.JSONField(default=dict)
    pair_coverage = models.CharField(max_length=10, choices=PairCoverage)
    # Hidden while a job is still writing it. Clearing this publishes it.
    staged_by = models.ForeignKey(Job, models.CASCADE, null=True, related_name="staged_networks")
    created_at = models.DateTimeField(auto_now_add=True)
    version = models.PositiveIntegerField(null=True)  # of adjudicated gold
    is_assisted = models.BooleanField(default=False)  # it began as a copy of a run
    is_finished = models.BooleanField(default=False)  # as its author says
    grouping_was_ranked = models.BooleanField(default=False)
    linking_was_ranked = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["collection", "author", "is_assisted"], name="one_network_a_person_and_mode"
            ),
            models.UniqueConstraint(
                fields=["collection"], condition=Q(kind="draft"), name="one_draft"
            ),
            models.UniqueConstraint(fields=["collection", "version"], name="gold_version_once"),
            models.CheckConstraint(
                condition=Q(kind="person", author__isnull=False)
                | ~Q(kind="person") & Q(author=None),
                name="only_a_persons_network_has_an_author",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("network", args=[self.pk])


class Incident(models.Model):
    network = models.ForeignKey(Network, models.CASCADE, related_name="incidents", db_index=False)
    key = models.CharField(max_length=MAX_IDENTIFIER_LENGTH)
    label = models.TextField(blank=True)
    topic = models.CharField(max_length=MAX_IDENTIFIER_LENGTH, blank=True)
    # As in the network file. The reader works out the ones that are blank.
    date = models.TextField(blank=True)
    date_is_stated = models.BooleanField(default=False)
    place = models.TextField(blank=True)
    key_passage = models.TextField(blank=True)
    is_key = models.BooleanField(default=False)  # its author compares it with all the others

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["network", "key"], name="incident_once")]

    def __str__(self) -> str:
        return self.label or self.key


class Answer(models.TextChoices):
    YES = "yes"
    NO = "no"
    UNSURE = "unsure"


# Below, DO_NOTHING lets Django delete a whole network or collection with one statement a table.
# The database still refuses to leave a reference dangling.


class Judgement(models.Model):
    """Steps 1 and 2 for one passage. A passage with no row is not yet judged."""

    network = models.ForeignKey(Network, models.CASCADE, related_name="judgements", db_index=False)
    passage = models.ForeignKey(Passage, models.DO_NOTHING, related_name="+")
    answer = models.CharField(max_length=10, choices=Answer)
    incident = models.ForeignKey(Incident, models.DO_NOTHING, null=True, related_name="judgements")
    # How sure a system or a majority is of the answer, and of the incident. In a network that is
    # being corrected, a person's decision clears it, so it also marks what is not yet checked.
    confidence = models.FloatField(null=True)
    incident_confidence = models.FloatField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["network", "passage"], name="judgement_once"),
            models.CheckConstraint(
                condition=Q(incident=None) | Q(answer="yes"), name="only_on_subject_is_grouped"
            ),
        ]

    def __str__(self) -> str:
        return self.answer


class Direction(models.TextChoices):
    FORWARD = "forward", "From the first to the second"
    BACKWARD = "backward", "From the second to the first"
    NONE = "none", "No link"


class PairQuerySet(models.QuerySet["Pair"]):
    def links(self) -> "PairQuerySet":
        return self.exclude(direction=Direction.NONE)


class Pair(models.Model):
    """Step 3 for two incidents. `first` is the one with the lower id."""

    network = models.ForeignKey(Network, models.CASCADE, related_name="pairs")
    first = models.ForeignKey(Incident, models.DO_NOTHING, related_name="+", db_index=False)
    second = models.ForeignKey(Incident, models.DO_NOTHING, related_name="+")
    direction = models.CharField(max_length=10, choices=Direction)
    type = models.CharField(max_length=20, blank=True, choices=[(t, t) for t in LINK_TYPES])
    confidence = models.FloatField(null=True)
    reason = models.TextField(blank=True)

    objects = PairQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["first", "second"], name="pair_once"),
            models.CheckConstraint(condition=Q(first__lt=F("second")), name="pair_in_order"),
            models.CheckConstraint(
                condition=~Q(direction="none") | Q(type=""), name="only_a_link_has_a_type"
            ),
        ]

    def __str__(self) -> str:
        return self.get_direction_display()

    @staticmethod
    def in_order(source_id: int, target_id: int, *, linked: bool) -> tuple[int, int, str]:
        """`first_id`, `second_id` and `direction`."""
        first_id, second_id = sorted((source_id, target_id))
        direction = Direction.FORWARD if first_id == source_id else Direction.BACKWARD
        return first_id, second_id, (direction if linked else Direction.NONE).value


class Note(models.Model):
    """A remark on a passage, which need not be judged yet."""

    network = models.ForeignKey(Network, models.CASCADE, related_name="notes", db_index=False)
    passage = models.ForeignKey(Passage, models.DO_NOTHING, related_name="+")
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["network", "passage"], name="note_once")]

    def __str__(self) -> str:
        return self.text


class Decision(models.Model):
    """The history of a person's network, or of the draft. Rows are only ever added."""

    network = models.ForeignKey(Network, models.CASCADE, related_name="decisions", db_index=False)
    key = models.CharField(max_length=64)  # chosen by the sender, so that a retry counts once
    kind = models.CharField(max_length=20, default="")
    content = models.JSONField()
    # The rows that it replaced and wrote. Without them, it and all before it cannot be undone.
    changes = models.JSONField(null=True)
    step = models.PositiveSmallIntegerField(null=True)
    seconds = models.FloatField(null=True)  # as the page measured them
    made_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", db_index=False)
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["network", "id"], name="decisions_in_order")]
        constraints = [models.UniqueConstraint(fields=["network", "key"], name="decision_once")]

    def __str__(self) -> str:
        return self.key


class Unblinding(models.Model):
    """An owner or adjudicator chose to see other people's work on a collection."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="unblindings")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["collection", "user"], name="unblinding_once")
        ]

    def __str__(self) -> str:
        return f"{self.user} on {self.collection}"


class AgreementVisit(models.Model):
    """When someone first read agreement figures, from which others' answers can be inferred."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="agreement_visits")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["collection", "user"], name="visit_once")]

    def __str__(self) -> str:
        return f"{self.user} on {self.collection}"


class Assignment(models.Model):
    """A collection that a member is asked to annotate: blind, or by correcting `run`."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="assignments")
    member = models.ForeignKey(Member, models.CASCADE, related_name="assignments")
    run = models.ForeignKey(Network, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["collection", "member"], name="assignment_once")
        ]

    def __str__(self) -> str:
        return f"{self.collection} for {self.member.user}"
