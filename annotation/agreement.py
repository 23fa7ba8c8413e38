"""Agreement on step 1, between everyone who has labelled a collection."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations

from annotation.models import CODER_KINDS, Answer, Network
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
    has_seen_others: bool
    can_see_gold: bool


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
    unblinded = set(collection.unblindings.values_list("user_id", flat=True))
    privileged = {each.user_id for each in members_of(member) if each.has(Right.READ_RESULTS)}
    coders, ratings = [], {}
    for network in collection.networks.filter(kind__in=CODER_KINDS):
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
                has_seen_others=network.author_id in unblinded,
                can_see_gold=network.author_id in privileged,
            )
        )
    cohen = [
        CoderPair(first, second, cohen_kappa(ratings[first], ratings[second]))
        for first, second in combinations(ratings, 2)
    ]
    fleiss = fleiss_kappa(list(ratings.values()))
    return AgreementReport(coders, cohen, fleiss, collection.passage_count - fleiss.items)
