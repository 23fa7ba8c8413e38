"""The three steps. Each decision changes one network, alone and at once.

static/js/steps/rules.js holds the same rules for the pages, and a browser test compares the two.
"""

import uuid
from collections.abc import Callable, Sequence
from typing import Any

from django.db import transaction

from annotation import history
from annotation.editing import Editor, Row, incident_row, judgement_row
from annotation.models import Answer, Network, NetworkKind, PairCoverage
from incidentweave.errors import InputError
from workspace.models import Collection, Member
from workspace.roles import Right

STEPS = {1: "On subject?", 2: "Which incident?", 3: "Linked?"}


@transaction.atomic
def decide(*, member: Member, collection: Collection, **decision: Any) -> bool:
    """Make a decision in the member's own network."""
    return apply_decision(working_network(member, collection), member, **decision)


def working_network(member: Member, collection: Collection) -> Network:
    """Their latest, locked until the transaction ends. It is made if they have none."""
    member.require(Right.ANNOTATE)
    own = collection.networks.select_for_update().filter(author=member.user)
    if network := own.last():
        return network
    new = {
        "kind": NetworkKind.PERSON,
        "name": member.user.username,
        "pair_coverage": PairCoverage.LISTED,
    }
    return own.get_or_create(collection=collection, author=member.user, defaults=new)[0]


def apply_decision(
    network: Network,
    member: Member,
    *,
    kind: str,
    key: str = "",
    seconds: float | None = None,
    **details: Any,
) -> bool:
    """Apply it and add it to the history. Returns False if `key` was applied before."""
    if key and network.decisions.filter(key=key).exists():
        return False
    editor = Editor(network)
    _RULES[kind](editor, **details)
    step = _STEP_OF.get(details["decisions"][-1]["kind"] if kind == "batch" else kind)
    record(editor, member, {"kind": kind, **details}, key=key, step=step, seconds=seconds)
    return True


def record(
    editor: Editor,
    member: Member,
    content: Row,
    *,
    key: str = "",
    can_be_undone: bool = True,
    **fields: Any,
) -> None:
    editor.network.decisions.create(
        key=key or uuid.uuid4().hex,
        kind=content["kind"],
        content=content,
        changes=editor.changes if can_be_undone else None,
        made_by=member.user,
        **fields,
    )


def drop_emptied(editor: Editor, left: Sequence[Row], remove_links: bool) -> None:
    """An incident goes when its last passage has left, and its pairs go with it."""
    keys = {row["incident"] for row in left} - {None}
    if not keys or not (emptied := editor.incidents(key__in=keys, judgements=None)):
        return
    pairs = editor.pairs_touching(row["id"] for row in emptied)
    if not remove_links and any(pair["linked"] for pair in pairs):
        raise InputError(
            "it would empty an incident that has links, and removing them was not confirmed"
        )
    editor.replace("pairs", pairs, [])
    editor.replace("incidents", emptied, [])


def _judge(editor: Editor, *, answer: str, remove_links: bool = False, **which: Any) -> None:
    """Step 1. A passage that is no longer on subject leaves its incident."""
    references = _references(**which)
    old = editor.judgements(references)
    new = [
        old[ref] | {"confidence": None}
        if ref in old and old[ref]["answer"] == answer
        else judgement_row(ref, answer)
        for ref in references
    ]
    editor.replace("judgements", old.values(), new)
    drop_emptied(editor, list(old.values()), remove_links)


def _group(editor: Editor, *, incident: str, remove_links: bool = False, **which: Any) -> None:
    """Step 2. An incident id that is new starts an incident."""
    references = _references(**which)
    old = editor.judgements(references)
    for ref in references:
        if ref not in old or old[ref]["answer"] != Answer.YES:
            raise InputError(f"passage {ref!r} is not marked as on subject, so it has no incident")
    if not editor.incidents(key=incident):
        editor.replace("incidents", [], [incident_row(incident)])
    new = [judgement_row(ref, Answer.YES, incident=incident) for ref in references]
    editor.replace("judgements", old.values(), new)
    drop_emptied(editor, list(old.values()), remove_links)


def _name(editor: Editor, *, incident: str, label: str) -> None:
    old = editor.incident(incident)
    editor.replace("incidents", [old], [old | {"label": label}])


def _mark(editor: Editor, *, incident: str, is_key: bool) -> None:
    old = editor.incident(incident)
    editor.replace("incidents", [old], [old | {"is_key": is_key}])


def _link(
    editor: Editor, *, source: str, target: str, linked: bool, type: str | None = None
) -> None:
    """Step 3. It replaces any earlier decision on the pair."""
    if type and not linked:
        raise InputError("a pair with no link has no type")
    new = {"source": source, "target": target, "linked": linked, "type": type}
    editor.replace("pairs", _pair(editor, source, target), [new])


def _forget(editor: Editor, *, source: str, target: str) -> None:
    """The pair is "not yet seen" again."""
    editor.replace("pairs", _pair(editor, source, target), [])


def _note(editor: Editor, *, passage: str, text: str) -> None:
    new = [{"passage": passage, "text": text}] if text else []
    editor.replace("notes", editor.notes(passage), new)


def _batch(editor: Editor, *, decisions: Sequence[Row]) -> None:
    """All or none, and one undo takes them all back."""
    for details in map(dict, decisions):
        _RULES[details.pop("kind")](editor, **details)


def _references(passage: str | None = None, passages: Sequence[str] = ()) -> list[str]:
    if (passage is None) != bool(passages):
        raise InputError("give either `passage` or `passages`")
    return list(dict.fromkeys(passages)) if passage is None else [passage]


def _pair(editor: Editor, source: str, target: str) -> list[Row]:
    if source == target:
        raise InputError("an incident cannot be linked to itself")
    return editor.pairs_between(source, target)


_RULES: dict[str, Callable[..., None]] = {
    "judge": _judge,
    "group": _group,
    "name": _name,
    "link": _link,
    "forget": _forget,
    "mark": _mark,
    "note": _note,
    "batch": _batch,
    "undo": history.undo,
    "redo": history.redo,
}
DECISION_KINDS = list(_RULES)
_STEP_OF = {"judge": 1, "group": 2, "name": 2, "link": 3, "forget": 3, "mark": 3}
