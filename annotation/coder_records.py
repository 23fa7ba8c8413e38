"""What a reader of agreement figures should know of each coder: how much, and how blind."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace

from django.db.models import OuterRef, Subquery

from annotation.coders import identity
from annotation.models import AgreementVisit, Answer, Decision, Network, Unblinding
from annotation.summaries import count_of
from workspace.models import Collection, Member, Project
from workspace.roles import RIGHTS, Right


@dataclass(frozen=True)
class Coder:
    network: Network | None  # None in a project's report
    identity: str
    name: str
    yes: int
    no: int
    unsure: int
    unjudged: int
    is_label_set: bool
    is_assisted: bool
    grouping_was_ranked: bool
    linking_was_ranked: bool
    can_see_gold: bool
    has_seen_others: bool
    decisions_after_seeing_others: int
    decisions_after_reading_agreement: int

    @classmethod
    def summed(cls, records: "Sequence[Coder]") -> "Coder":
        """One coder over several collections."""
        joins = {int: sum, bool: any}
        totals = {
            each.name: join(getattr(record, each.name) for record in records)  # type: ignore[operator]
            for each in fields(cls)
            if (join := joins.get(each.type))  # type: ignore[arg-type]
        }
        return replace(records[0], network=None, **totals)


def note_visits(member: Member, collections: Iterable[Collection]) -> None:
    visited = set(AgreementVisit.objects.filter(user=member.user).values_list("collection"))
    visits = (
        AgreementVisit(collection=each, user=member.user)
        for each in collections
        if (each.pk,) not in visited
    )
    AgreementVisit.objects.bulk_create(visits, ignore_conflicts=True)


def describe_coders(
    project: Project, answers: Mapping[Network, Counter[str | None]]
) -> dict[Network, Coder]:
    roles = [role for role, rights in RIGHTS.items() if Right.READ_RESULTS in rights]
    present, past = (each.filter(role__in=roles) for each in (project.members, project.departures))
    see_gold = {*present.values_list("user", flat=True), *past.values_list("user", flat=True)}
    stored = Network.objects.filter(pk__in=[each.pk for each in answers])
    sightings = stored.annotate(opened_at=_time_of(Unblinding), read_at=_time_of(AgreementVisit))
    rows = sightings.values_list(
        "pk", "opened_at", _decisions_after("opened_at"), _decisions_after("read_at")
    )
    seen = {pk: rest for pk, *rest in rows}
    coders = {}
    for network, own in answers.items():
        # Its collection may have been deleted since it was listed.
        opened_at, after_opening, after_reading = seen.get(network.pk, (None, 0, 0))
        coders[network] = Coder(
            network=network,
            identity=identity(network),
            name=network.name,
            yes=own[Answer.YES],
            no=own[Answer.NO],
            unsure=own[Answer.UNSURE],
            unjudged=own[None],
            is_label_set=network.author_id is None,
            is_assisted=network.is_assisted,
            grouping_was_ranked=network.grouping_was_ranked,
            linking_was_ranked=network.linking_was_ranked,
            can_see_gold=network.author_id in see_gold,
            has_seen_others=opened_at is not None,
            decisions_after_seeing_others=after_opening,
            decisions_after_reading_agreement=after_reading,
        )
    return coders


def _time_of(event: type[Unblinding | AgreementVisit]) -> Subquery:
    own = event.objects.filter(collection=OuterRef("collection"), user=OuterRef("author"))
    return Subquery(own.values("made_at"))


def _decisions_after(time: str) -> Subquery:
    return count_of(Decision.objects.filter(made_at__gt=OuterRef(time)))
