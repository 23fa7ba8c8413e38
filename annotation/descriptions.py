"""A title, a date, a place and a key passage for incidents that were stored without them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Window
from django.db.models.functions import RowNumber

from annotation.models import Incident, Judgement
from annotation.summaries import BY_DATE
from incidentweave.collection import Passage, passage_reference
from incidentweave.incidents.description import describe
from workspace.collections import load_documents
from workspace.models import Collection

PASSAGES_READ = 60  # the earliest of each incident, since a page waits for this


def described(collection: Collection, incidents: Iterable[Any]) -> list[Any]:
    """Give each incident a `title`, and fill in what is blank. Nothing is saved.

    A person's incidents change with each decision, so they are described when they are shown.
    """
    incidents = list(incidents)
    passages = _passages(collection, [each for each in incidents if not each.key_passage])
    for incident in incidents:
        incident.title = str(incident)
        if incident.pk in passages:
            about = describe(passages[incident.pk])
            incident.title = incident.label or about.title or incident.key
            incident.place = incident.place or about.place
            incident.key_passage = about.key_passage
            if about.date and not incident.date:
                incident.date = about.date.isoformat()
                incident.date_is_stated = about.date_is_stated
    return incidents


def _passages(collection: Collection, incidents: Sequence[Incident]) -> dict[int, list[Passage]]:
    rows = list(
        Judgement.objects.filter(incident__in=incidents)
        .annotate(rank=Window(RowNumber(), partition_by="incident_id", order_by=BY_DATE))
        .filter(rank__lte=PASSAGES_READ)
        .order_by("rank")
        .values_list("incident_id", "passage__document_id", "passage__position")
    )
    entries = list(
        collection.entries.filter(document__in={row[1] for row in rows}).select_related("document")
    )
    ids = (entry.document_id for entry in entries)
    documents = dict(zip(ids, load_documents(entries), strict=True))
    passages = defaultdict(list)
    for incident_id, document_id, position in rows:
        document = documents[document_id]
        reference = passage_reference(document.id, position)
        passages[incident_id].append(Passage(reference, document.passages[position], document))
    return passages
