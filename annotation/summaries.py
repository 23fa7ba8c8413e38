"""Networks with the counts that lists of them show."""

from typing import Any

from django.db.models import Func, IntegerField, OuterRef, QuerySet, Subquery

from annotation.models import Answer, Incident, Judgement, Network, Pair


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
