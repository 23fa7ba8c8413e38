"""The draft starts as the majority of steps 1 and 2. Adjudicators edit it with the same decisions
as annotators use. It stores only their own decisions on step 3, since the majority there depends
on the incidents that they end with.
"""

import uuid
from collections import defaultdict
from typing import Any

import numpy as np
from django.db import transaction
from django.http import Http404

from annotation.access import require_unblinded, unblind
from annotation.coders import Panel, coder_networks, load_panel
from annotation.decisions import apply_decision, drop_emptied, record
from annotation.editing import Editor, Row, incident_row, judgement_row
from annotation.models import Answer, Network, NetworkKind, PairCoverage
from incidentweave.errors import InputError
from incidentweave.majority import counterpart, place_passages, winner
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
    """Place the passages that have no incident. Those that have one are not moved."""
    members = defaultdict(list)
    for number, ref in enumerate(panel.references):
        if ref in judgements and judgements[ref]["answer"] == Answer.YES:
            members[judgements[ref]["incident"]].append(number)
    loose = np.array(members.pop(None, []), dtype=int)
    keys, added = list(members), []
    for placing in place_passages(panel.opinions, loose, list(members.values())):
        if placing.incident is None:
            continue
        if placing.incident == len(keys):
            keys.append(f"i-{uuid.uuid4().hex[:10]}")
            added.append(incident_row(keys[-1], _label(panel, placing.rows)))
        place = {"incident": keys[placing.incident], "incident_confidence": placing.support}
        for ref in (panel.references[number] for number in placing.rows):
            judgements[ref] = judgements[ref] | place
    editor.replace("incidents", [], added)


def _label(panel: Panel, rows: list[int]) -> str:
    """A name that a coder gave to these passages."""
    for opinion in panel.opinions:
        home = counterpart(opinion, rows)
        if home is not None and (label := opinion.network.incidents[home].label):
            return label
    return ""
