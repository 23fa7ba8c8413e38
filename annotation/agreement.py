"""Agreement on step 1, between everyone who has labelled a collection."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations

from annotation.access import visible_networks
from annotation.models import Answer, Network, NetworkKind
from incidentweave.measures.agreement import Kappa, cohen_kappa, fleiss_kappa
from workspace.models import Collection, Member
from workspace.projects import members_of
from workspace.roles import Right


@dataclass(frozen=True)
class Coder:
    network: Network
    yes: int
    no: int
    unsure: int
    unjudged: int
    can_see_others: bool


@dataclass(frozen=True)
class CoderPair:
    first: Network
    second: Network
    agreement: Kappa


@dataclass(frozen=True)
class AgreementReport:
    coders: list[Coder]
    cohen: list[CoderPair]
    fleiss: Kappa
    left_out: int  # passages with fewer than two answers of yes or no


def agreement_report(member: Member, collection: Collection) -> AgreementReport:
    member.require(Right.REVIEW)
    reviewers = {each.user_id for each in members_of(member) if each.has(Right.REVIEW)}
    coders, ratings = [], {}
    for network in visible_networks(member, collection).filter(
        kind__in=[NetworkKind.PERSON, NetworkKind.LABEL_SET]
    ):
        answers = dict(network.judgements.values_list("passage_id", "answer"))
        ratings[network] = {pk: each for pk, each in answers.items() if each != Answer.UNSURE}
        tally = Counter(answers.values())
        coders.append(
            Coder(
                network=network,
                yes=tally[Answer.YES],
                no=tally[Answer.NO],
                unsure=tally[Answer.UNSURE],
                unjudged=collection.passage_count - len(answers),
                can_see_others=network.author_id in reviewers,
            )
        )
    cohen = [
        CoderPair(first, second, cohen_kappa(ratings[first], ratings[second]))
        for first, second in combinations(ratings, 2)
    ]
    fleiss = fleiss_kappa(list(ratings.values()))
    return AgreementReport(coders, cohen, fleiss, collection.passage_count - fleiss.items)
