"""Agreement on the three steps, for one collection or pooled over a project."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from annotation.coder_records import Coder, describe_coders, note_visits
from annotation.coders import all_coded, one_for_each_coder
from annotation.decisions import STEPS
from annotation.models import Network
from annotation.tallies import Counted, count_labels
from incidentweave.measures.agreement import Agreement, Alpha, Kappa, measure_agreement
from incidentweave.measures.tallies import Tally, pooled
from workspace.access import collections_of
from workspace.models import Collection, Member
from workspace.roles import Right

PAPERS_KAPPA = 0.595  # Feng and Allan's four annotators, on step 1


@dataclass(frozen=True)
class CoderPair:
    first: Coder
    second: Coder
    agreement: Kappa

    @property
    def differing(self) -> int:
        return round(self.agreement.items * (1 - (self.agreement.observed or 0)))


@dataclass(frozen=True)
class StepReport:
    step: int
    fleiss: Kappa
    krippendorff: Alpha
    cohen: list[CoderPair]

    @property
    def title(self) -> str:
        return STEPS[self.step]

    @property
    def noun(self) -> str:
        return "passage" if self.step == 1 else "passage pair"


@dataclass(frozen=True)
class AgreementReport:
    coders: list[Coder]
    steps: list[StepReport]
    assisted_work: int  # how many networks are assisted, whether they count here or not
    includes_assisted: bool
    too_large: str  # why steps 2 and 3 lack a collection, if they do
    collection: Collection | None = None
    parts: Sequence["AgreementReport"] = ()  # a project's collections that have two coders

    @property
    def step_one(self) -> StepReport:
        return self.steps[0]

    @property
    def fleiss(self) -> Kappa:
        return self.step_one.fleiss


def agreement_report(
    member: Member, collection: Collection, *, assisted: bool = False
) -> AgreementReport:
    member.require(Right.REVIEW)
    [(report, _)] = _collection_reports(member, all_coded([collection]), assisted)
    return report


def project_report(member: Member, *, assisted: bool = False) -> AgreementReport:
    """Items are pooled over the collections that have two coders or more."""
    member.require(Right.REVIEW)
    coded = all_coded(collections_of(member.project))
    shared = {
        collection: networks
        for collection, networks in coded.items()
        if len(one_for_each_coder(networks, assisted=assisted)) >= 2
    }
    parts = _collection_reports(member, shared, assisted)
    records = defaultdict(list)
    for coder in sorted((x for part, _ in parts for x in part.coders), key=lambda x: x.name):
        records[coder.identity].append(coder)
    coders = [Coder.summed(each) for each in records.values()]
    column_of = {identity: column for column, identity in enumerate(records)}
    by_step: list[list[Tally]] = [[] for _ in STEPS]
    for part, counted in parts:
        columns = [column_of[each.identity] for each in part.coders]
        for tallies, tally in zip(by_step, counted.tallies, strict=True):
            tallies.append(tally.among(columns, len(coders)))
    return AgreementReport(
        coders=coders,
        steps=_steps([measure_agreement(pooled(each, len(coders))) for each in by_step], coders),
        assisted_work=sum(each.is_assisted for networks in coded.values() for each in networks),
        includes_assisted=assisted,
        too_large=next((part.too_large for part, _ in parts if part.too_large), ""),
        parts=[part for part, _ in parts],
    )


def _collection_reports(
    member: Member, coded: Mapping[Collection, list[Network]], assisted: bool
) -> list[tuple[AgreementReport, Counted]]:
    teams = {each: one_for_each_coder(coded[each], assisted=assisted) for each in coded}
    counts = count_labels(teams)
    note_visits(member, [each for each, team in teams.items() if len(team) >= 2])
    answers = (zip(team, counts[each].answers, strict=True) for each, team in teams.items())
    records = describe_coders(member.project, dict(chain.from_iterable(answers)))
    reports = []
    for collection, team in teams.items():
        counted = counts[collection]
        coders = [records[each] for each in team]
        report = AgreementReport(
            coders=coders,
            steps=_steps(counted.agreements, coders),
            assisted_work=sum(each.is_assisted for each in coded[collection]),
            includes_assisted=assisted,
            too_large=counted.too_large,
            collection=collection,
        )
        reports.append((report, counted))
    return reports


def _steps(agreements: Sequence[Agreement], coders: Sequence[Coder]) -> list[StepReport]:
    reports = []
    for step, agreement in zip(STEPS, agreements, strict=True):
        pairs = [CoderPair(coders[a], coders[b], each) for (a, b), each in agreement.cohen.items()]
        reports.append(StepReport(step, agreement.fleiss, agreement.krippendorff, pairs))
    return reports
