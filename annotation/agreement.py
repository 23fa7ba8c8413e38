"""Agreement on the three steps, for one collection or pooled over a project."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from django.db.models import Max

from annotation.coder_records import Coder, describe_coder, note_visit
from annotation.coders import coder_networks, identity, load_panel
from annotation.decisions import STEPS
from annotation.models import Decision, Network
from incidentweave.collection import document_id_of
from incidentweave.errors import InputError
from incidentweave.measures.agreement import Alpha, Kappa, measure_agreement
from incidentweave.measures.steps import tally_step
from incidentweave.measures.tallies import Tally, empty_tally, pooled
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


@dataclass(frozen=True)
class _Counted:
    networks: list[Network]
    tallies: list[Tally]  # one for each step
    too_large: str


def agreement_report(
    member: Member, collection: Collection, *, assisted: bool = False
) -> AgreementReport:
    member.require(Right.REVIEW)
    networks = coder_networks(collection, assisted=assisted)
    return _collection_report(member, collection, _count(collection, networks), assisted)


def project_report(member: Member, *, assisted: bool = False) -> AgreementReport:
    """Items are pooled over the collections that have two coders or more."""
    member.require(Right.REVIEW)
    counted, parts = [], []
    for collection in collections_of(member.project):
        if len(networks := coder_networks(collection, assisted=assisted)) >= 2:
            counted.append(_count(collection, networks))
            parts.append(_collection_report(member, collection, counted[-1], assisted))
    records = defaultdict(list)
    for coder in sorted((x for part in parts for x in part.coders), key=lambda x: x.name):
        records[coder.identity].append(coder)
    coders = [Coder.summed(each) for each in records.values()]
    columns = [[list(records).index(identity(n)) for n in each.networks] for each in counted]
    tallies = [
        pooled(
            [
                x.tallies[step].among(own, len(coders))
                for x, own in zip(counted, columns, strict=True)
            ],
            len(coders),
        )
        for step in range(len(STEPS))
    ]
    return AgreementReport(
        coders=coders,
        steps=_measure(tallies, coders),
        assisted_work=Network.objects.filter(
            collection__project=member.project, is_assisted=True
        ).count(),
        includes_assisted=assisted,
        too_large=next((part.too_large for part in parts if part.too_large), ""),
        parts=parts,
    )


def _collection_report(
    member: Member, collection: Collection, counted: _Counted, assisted: bool
) -> AgreementReport:
    if len(counted.networks) >= 2:
        note_visit(member, collection)
    coders = [describe_coder(network) for network in counted.networks]
    return AgreementReport(
        coders=coders,
        steps=_measure(counted.tallies, coders),
        assisted_work=collection.networks.filter(is_assisted=True).count(),
        includes_assisted=assisted,
        too_large=counted.too_large,
        collection=collection,
    )


def _measure(tallies: Sequence[Tally], coders: Sequence[Coder]) -> list[StepReport]:
    reports = []
    for step, agreement in zip(STEPS, map(measure_agreement, tallies), strict=True):
        pairs = [CoderPair(coders[a], coders[b], each) for (a, b), each in agreement.cohen.items()]
        reports.append(StepReport(step, agreement.fleiss, agreement.krippendorff, pairs))
    return reports


def _count(collection: Collection, networks: list[Network]) -> _Counted:
    if len(networks) < 2:
        totals = collection.passage_count, 0, 0
        return _Counted(networks, [empty_tally(len(networks), total) for total in totals], "")
    latest = Decision.objects.filter(network__in=networks).aggregate(last=Max("id"))["last"]
    state = latest, *((each.created_at, each.is_finished) for each in networks)
    return _Counted(networks, *_tallies(collection, tuple(networks), state))


@lru_cache(maxsize=256)
def _tallies(
    collection: Collection, networks: tuple[Network, ...], state: object
) -> tuple[list[Tally], str]:
    """`state` changes whenever the labels do."""
    panel = load_panel(collection, networks)
    documents = np.unique([document_id_of(x) for x in panel.references], return_inverse=True)[1]
    tallies, too_large = [], ""
    for step in STEPS:
        try:
            tallies.append(tally_step(step, panel.opinions, documents, seed=0))
        except InputError as error:
            tallies.append(empty_tally(len(networks)))
            too_large = f"{collection}: {error}"
    return tallies, too_large
