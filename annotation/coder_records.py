"""What a reader of agreement figures should know of each coder: how much, and how blind."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

from django.db.models import Count, QuerySet

from annotation.coders import identity
from annotation.models import AgreementVisit, Answer, Network, Unblinding
from workspace.models import Collection, Member
from workspace.roles import Right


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


def note_visit(member: Member, collection: Collection) -> None:
    collection.agreement_visits.get_or_create(user=member.user)


def describe_coder(network: Network) -> Coder:
    collection = network.collection
    judgements = network.judgements.all()
    if network.is_assisted and not network.is_finished:
        judgements = judgements.filter(confidence=None)
    answers = dict(judgements.values_list("answer").annotate(Count("id")))
    member = collection.project.members.filter(user__pk=network.author_id or 0).first()
    unblindings = collection.unblindings.filter(user__pk=network.author_id or 0)
    visits = collection.agreement_visits.filter(user__pk=network.author_id or 0)
    return Coder(
        network=network,
        identity=identity(network),
        name=network.name,
        yes=answers.get(Answer.YES, 0),
        no=answers.get(Answer.NO, 0),
        unsure=answers.get(Answer.UNSURE, 0),
        unjudged=collection.passage_count - sum(answers.values()),
        is_label_set=network.author_id is None,
        is_assisted=network.is_assisted,
        grouping_was_ranked=network.grouping_was_ranked,
        linking_was_ranked=network.linking_was_ranked,
        can_see_gold=bool(member and member.has(Right.READ_RESULTS)),
        has_seen_others=unblindings.exists(),
        decisions_after_seeing_others=_decisions_after(network, unblindings),
        decisions_after_reading_agreement=_decisions_after(network, visits),
    )


def _decisions_after(
    network: Network, events: QuerySet[Unblinding] | QuerySet[AgreementVisit]
) -> int:
    event = events.first()
    return network.decisions.filter(made_at__gt=event.made_at).count() if event else 0
