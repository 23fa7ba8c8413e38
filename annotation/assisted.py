"""Assisted annotation: a person corrects their own copy of a run."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from msgspec.structs import replace

from annotation.models import Network, NetworkKind
from annotation.networks import load_network, store_at_once
from incidentweave import network as library
from incidentweave.errors import InputError
from workspace.collections import references_by_id
from workspace.models import Collection, Member
from workspace.roles import Right

_UNKNOWN = 0.5  # for a system that does not say how sure it is


def runs_of(collection: Collection) -> QuerySet[Network]:
    return collection.networks.filter(kind=NetworkKind.RUN, staged_by=None)


def runs_to_correct(member: Member, collection: Collection) -> QuerySet[Network]:
    """An annotator can reach only the run that an owner assigned to them."""
    if member.has(Right.READ_RESULTS):
        return runs_of(collection)
    return runs_of(collection).filter(pk__in=member.assignments.values("run"))


def start_assisted(*, member: Member, collection: Collection, run_id: int) -> Network:
    """Any blind work of theirs on the collection stays as it is, and takes no more decisions."""
    member.require(Right.ANNOTATE)
    run = get_object_or_404(runs_to_correct(member, collection), pk=run_id)
    if collection.networks.filter(author=member.user, is_assisted=True).exists():
        raise InputError("you are correcting a run of this collection already")
    return store_at_once(
        collection=collection,
        source=_unchecked_copy(run),
        kind=NetworkKind.PERSON,
        name=f"{member.user.username} (assisted)",
        author=member.user,
        is_assisted=True,
    )


def checked_part(work: library.Network, references: list[str]) -> library.Network:
    """Without what the system said and nobody has looked at."""
    judged = references if work.judged is None else work.judged
    unchecked = {
        frozenset((x.source, x.target)) for x in work.links or () if x.confidence is not None
    }
    return replace(
        work,
        judged=tuple(ref for ref in judged if ref not in work.label_confidence),
        relevant=tuple(ref for ref in work.relevant if ref not in work.label_confidence),
        incidents=tuple(
            replace(x, passages=tuple(r for r in x.passages if r not in work.incident_confidence))
            for x in work.incidents
        ),
        links=tuple(link for link in work.links or () if link.confidence is None),
        judged_pairs=tuple(x for x in work.judged_pairs or () if frozenset(x) not in unchecked),
    )


def _unchecked_copy(run: Network) -> library.Network:
    """Dates, places and topics are left behind, since corrections would make them stale."""
    references = references_by_id(run.collection)
    source = load_network(run, references)
    judged = references.values() if source.judged is None else source.judged
    grouped = (ref for incident in source.incidents for ref in incident.passages)
    return library.Network(
        parameters={"assisted_by": run.name},
        judged=source.judged,
        relevant=source.relevant,
        incidents=tuple(library.Incident(x.id, x.passages, x.label) for x in source.incidents),
        links=tuple(
            replace(link, confidence=_UNKNOWN) if link.confidence is None else link
            for link in source.links or ()
        ),
        judged_pairs=(),
        label_confidence=dict.fromkeys(judged, _UNKNOWN) | source.label_confidence,
        incident_confidence=dict.fromkeys(grouped, _UNKNOWN) | source.incident_confidence,
    )
