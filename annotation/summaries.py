"""Networks and incidents with the counts and dates that lists of them show."""

from typing import Any

from django.db.models import Count, F, Func, IntegerField, Min, OuterRef, QuerySet, Subquery

from annotation.models import Answer, Incident, Judgement, Network, Pair

BY_DATE = (F("passage__document__published_at").asc(nulls_last=True), "passage_id")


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


def incidents_of(network: Network) -> QuerySet[Any]:
    """The most reported first. Each has `size` and `first_reported`."""
    return (
        Incident.objects.filter(network=network)
        .annotate(
            size=Count("judgements"),
            first_reported=Min("judgements__passage__document__published_on"),
        )
        .order_by("-size", "id")
    )


def passages_of(incident: Incident) -> QuerySet[Judgement]:
    return incident.judgements.select_related("passage__document").order_by(*BY_DATE)


def links_of(incident_id: int) -> QuerySet[Pair]:
    """The strongest first."""
    return Pair.objects.touching(incident_id).links().order_by("-confidence", "id")
