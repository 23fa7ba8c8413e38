"""Networks with what lists of them show: their counts, and their last decisions."""

from typing import Any

from django.db.models import Func, IntegerField, OuterRef, QuerySet, Subquery

from annotation.models import Answer, Decision, Incident, Judgement, Network, Pair


def count_of(rows: QuerySet[Any]) -> Subquery:
    """How many of these rows each network has."""
    total = Func("id", function="COUNT", output_field=IntegerField())
    return Subquery(rows.filter(network=OuterRef("pk")).order_by().values(total=total))


def with_counts(networks: QuerySet[Network]) -> QuerySet[Network]:
    return networks.annotate(
        judged_count=count_of(Judgement.objects.all()),
        relevant_count=count_of(Judgement.objects.filter(answer=Answer.YES)),
        incident_count=count_of(Incident.objects.all()),
        link_count=count_of(Pair.objects.links()),
    )


def with_last_decision(networks: QuerySet[Network]) -> QuerySet[Any]:
    latest = Decision.objects.filter(network=OuterRef("pk")).order_by("-id")
    return networks.annotate(
        last_decision=Subquery(latest.values("id")[:1]),
        last_active=Subquery(latest.values("made_at")[:1]),
        last_step=Subquery(latest.exclude(step=None).values("step")[:1]),
    )


def revision_of(network: Any) -> tuple[object, ...]:
    """Of one from `with_last_decision`: a cache key that changes whenever the content does.

    Decisions are in order within a network. Between networks, one with a lower id may be committed
    later, so the latest of several would not do. A restored database uses ids again: hence times.
    """
    decided = network.last_decision, network.last_active
    return network.pk, network.created_at, network.is_finished, *decided
