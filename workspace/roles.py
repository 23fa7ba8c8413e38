"""Who may do what in a project."""

from enum import Enum

from django.db import models


class Role(models.TextChoices):
    OWNER = "owner"
    ADJUDICATOR = "adjudicator"
    ANNOTATOR = "annotator"
    READER = "reader"


class Right(Enum):
    """Each value ends the sentence "Your role cannot …"."""

    MANAGE = "change the project, its people or its collections"
    ANNOTATE = "annotate"
    REVIEW = "see agreement or other people's work"
    RUN = "start or remove runs"
    READ_RESULTS = "see gold or system output, so that your own work stays blind"


RIGHTS = {
    Role.OWNER: set(Right),
    Role.ADJUDICATOR: set(Right) - {Right.MANAGE},
    Role.ANNOTATOR: {Right.ANNOTATE},
    Role.READER: {Right.READ_RESULTS},
}

SUMMARIES = {
    Role.OWNER: "Does everything, and manages people and collections.",
    Role.ADJUDICATOR: "Annotates, starts runs, reads the agreement, and may open others' work.",
    Role.ANNOTATOR: "Annotates blind: sees no one else's work, no gold and no runs.",
    Role.READER: "Reads articles, gold and runs, and changes nothing.",
}
