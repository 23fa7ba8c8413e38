"""Freeze the draft as a numbered version of the gold. A version never changes."""

from dataclasses import dataclass
from typing import cast

from django.db.models import QuerySet
from msgspec.structs import replace

from annotation.access import count_withheld
from annotation.adjudication.draft import MAJORITY, find_draft
from annotation.adjudication.queues import Queues, Standing
from annotation.coders import coder_networks
from annotation.models import Decision, Network, NetworkKind
from annotation.networks import load_network, store_at_once
from incidentweave import network as library
from incidentweave.errors import InputError
from incidentweave.text.phrasing import counted
from workspace.models import Collection, Member
from workspace.roles import Right


@dataclass(frozen=True)
class Status:
    coders: int
    is_started: bool
    steps: list[Standing]  # none while others' work is hidden from the member
    new_decisions: int  # by coders, since the majority was last taken
    versions: list[Network]
    is_frozen: bool  # the last version is what freezing would give

    @property
    def first_with_ties(self) -> Standing | None:
        return next((each for each in self.steps if each.ties), None)

    @property
    def ties(self) -> int:
        return sum(each.ties for each in self.steps)


def versions_of(collection: Collection) -> QuerySet[Network]:
    return collection.networks.filter(version__isnull=False).order_by("version")


def adjudication_status(member: Member, collection: Collection) -> Status:
    member.require(Right.REVIEW)
    networks, draft = coder_networks(collection, assisted=True), find_draft(collection)
    is_open = draft and not count_withheld(member, collection)
    queues = Queues(member, collection) if is_open else None
    versions = list(versions_of(collection))
    taken = draft and draft.decisions.filter(kind=MAJORITY).only("id").last()
    later = Decision.objects.filter(network__in=networks, id__gt=taken.pk).count() if taken else 0
    return Status(
        coders=len(networks),
        is_started=draft is not None,
        steps=queues.standings() if queues else [],
        new_decisions=later,
        versions=versions,
        is_frozen=bool(queues and versions and _is_frozen_as(versions[-1], queues)),
    )


def freeze(*, member: Member, collection: Collection, leave_ties_out: bool = False) -> Network:
    queues = Queues(member, collection)
    ties = sum(each.ties for each in queues.standings())
    if ties and not leave_ties_out:
        raise InputError(f"settle the {counted(ties, 'open item')} first, or leave them out")
    last = versions_of(collection).last()
    if last and _is_frozen_as(last, queues):
        raise InputError(f"nothing has changed since version {last.version}")
    version = ((last and last.version) or 0) + 1
    parameters = {
        "version": version,
        "coders": len(queues.panel.networks),
        "assisted_coders": sum(each.is_assisted for each in queues.panel.networks),
        "ties_left_out": ties,
    }
    return store_at_once(
        collection=collection,
        source=replace(_as_gold(queues), parameters=parameters),
        kind=NetworkKind.GOLD,
        name=f"Gold, version {version}",
        version=version,
    )


def _as_gold(queues: Queues) -> library.Network:
    """A pair that no adjudicator decided takes the majority. A tie stays undecided."""
    work = queues.work
    links, pairs = list(work.links or ()), list(work.judged_pairs or ())
    for pair in queues.pairs:
        ends = pair.first, pair.second
        if pair.majority and frozenset(ends) not in queues.settled_pairs:
            pairs.append(ends)
            if pair.majority.way != "none":
                source, target = ends[::-1] if pair.majority.way == "backward" else ends
                links.append(
                    library.Link(source, target, cast(library.LinkType, pair.majority.type))
                )
    return library.Network(
        judged=work.judged,
        unsure=work.unsure,
        relevant=work.relevant,
        incidents=work.incidents,
        links=tuple(links) if pairs else None,
        judged_pairs=tuple(pairs) or None,
    )


def _is_frozen_as(version: Network, queues: Queues) -> bool:
    return _content(load_network(version, queues.panel.by_id)) == _content(_as_gold(queues))


def _content(gold: library.Network) -> list[object]:
    return [
        gold.judged,
        gold.unsure,
        gold.relevant,
        {(each.id, each.label, frozenset(each.passages)) for each in gold.incidents},
        set(gold.links or ()),
        {frozenset(pair) for pair in gold.judged_pairs or ()},
    ]
