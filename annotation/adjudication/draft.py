"""The draft starts as the majority of steps 1 and 2. Adjudicators edit it with the same decisions
as annotators use. It stores only their own decisions on step 3, since the majority there depends
on the incidents that they end with.
"""

from collections import defaultdict
from typing import Any

import numpy as np
from django.db import transaction
from django.http import Http404

from annotation.access import require_unblinded, unblind
from annotation.adjudication.placing import majority_places
from annotation.coders import Panel, coder_networks, load_panel
from annotation.decisions import apply_decision, drop_emptied, record
from annotation.editing import Editor, Row, incident_row, judgement_row
from annotation.models import Answer, Network, NetworkKind, PairCoverage
from incidentweave.errors import InputError
from incidentweave.majority import winner
from incidentweave.measures.tallies import MISSING
from incidentweave.opinions import YES
from workspace.models import Collection, Member
from workspace.roles import Right

MAJORITY = "majority"  # the kind of the decision that takes it in
MAX_PASSAGES = 30_000


def find_draft(collection: Collection) -> Network | None:
    return collection.networks.filter(kind=NetworkKind.DRAFT).first()


def open_draft(member: Member, collection: Collection) -> Network:
    require_unblinded(member, collection)
    if draft := find_draft(collection):
        return draft
    raise Http404


def voters(collection: Collection) -> Panel:
    return load_panel(collection, coder_networks(collection, assisted=True))


@transaction.atomic
def adjudicate(*, member: Member, collection: Collection, **decision: Any) -> bool:
    drafts = Network.objects.select_for_update()
    return apply_decision(drafts.get(pk=open_draft(member, collection).pk), member, **decision)


def take_majority(*, member: Member, collection: Collection) -> None:
    """Start the draft, or bring the coders' later work into it. What a person decided stays."""
    member.require(Right.REVIEW)
    if collection.passage_count > MAX_PASSAGES:
        raise InputError(f"adjudication takes collections of up to {MAX_PASSAGES:,} passages")
    if not coder_networks(collection, assisted=True):
        raise InputError("nobody has annotated this collection yet")
    unblind(member=member, collection=collection)
    panel = voters(collection)
    with transaction.atomic():
        draft, is_new = collection.networks.select_for_update().get_or_create(
            collection=collection,
            kind=NetworkKind.DRAFT,
            defaults={"name": "Draft of the gold", "pair_coverage": PairCoverage.LISTED},
        )
        editor = Editor(draft)
        old = editor.judgements(panel.references)
        new = _with_answers(panel, old)
        _add_incidents(editor, panel, new)
        changed = [ref for ref in panel.references if old.get(ref) != new.get(ref)]
        left = [old[ref] for ref in changed if ref in old]
        editor.replace("judgements", left, [new[ref] for ref in changed if ref in new])
        drop_emptied(editor, left, remove_links=True)
        record(editor, member, {"kind": MAJORITY}, can_be_undone=not is_new)


def _with_answers(panel: Panel, old: dict[str, Row]) -> dict[str, Row]:
    """Step 1. A tie has no row."""
    new = {}
    votes = np.column_stack([opinion.answers for opinion in panel.opinions]).tolist()
    for ref, row in zip(panel.references, votes, strict=True):
        cast = [vote for vote in row if vote != MISSING]
        if ref in old and old[ref]["confidence"] is None:
            new[ref] = old[ref]
        elif (best := winner(cast)) is not None:
            answer = Answer.YES if best == YES else Answer.NO
            is_same = ref in old and old[ref]["answer"] == answer
            share = {"confidence": cast.count(best) / len(cast)}
            new[ref] = (old[ref] if is_same else judgement_row(ref, answer)) | share
    return new


def _add_incidents(editor: Editor, panel: Panel, judgements: dict[str, Row]) -> None:
    members = defaultdict(list)
    for ref, row in judgements.items():
        if row["answer"] == Answer.YES:
            members[row["incident"]].append(ref)
    loose, added = members.pop(None, []), []
    for place in majority_places(panel, members, loose):
        if place.label is not None:
            added.append(incident_row(place.incident, place.label))
        home = {"incident": place.incident, "incident_confidence": place.support}
        for ref in place.passages:
            judgements[ref] = judgements[ref] | home
    editor.replace("incidents", [], added)
