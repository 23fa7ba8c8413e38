"""What the network page draws: some of a network's incidents, and the links among them."""

from collections.abc import Sequence
from typing import Any

from django.utils.formats import date_format

from annotation.models import Pair
from incidentweave.text.phrasing import counted

# With more links than this for each incident, a drawing is a tangle.
_READABLE_LINKS_PER_INCIDENT = 1.5


def graph_of(incidents: Sequence[Any]) -> dict[str, Any]:
    """`incidents` come from `incidents_of`. A `minor` link is hidden until it is asked for."""
    ids = [incident.pk for incident in incidents]
    pairs = Pair.objects.filter(first__in=ids, second__in=ids).links()
    links = sorted(pairs, key=lambda link: -(link.confidence or 0))
    crowded = len(links) > _READABLE_LINKS_PER_INCIDENT * len(ids)
    reached = set()
    edges = []
    for link in links:
        source, target = link.ends
        minor = crowded and link.confidence is not None and target in reached
        reached.add(target)
        edges.append(
            {"source": str(source), "target": str(target), "type": link.type, "minor": minor}
        )
    return {
        "nodes": [_node(incident) for incident in sorted(incidents, key=lambda each: each.pk)],
        "edges": edges,
        "minor_links": sum(bool(edge["minor"]) for edge in edges),
    }


def _node(incident: Any) -> dict[str, str]:
    date = date_format(incident.first_reported) if incident.first_reported else "No date"
    return {
        "id": str(incident.pk),
        "title": incident.title,
        "detail": f"{date} · {counted(incident.size, 'passage')}",
    }
