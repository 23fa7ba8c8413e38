"""Undo and redo. Each is one more row in the history, so nothing is ever taken out of it."""

from typing import Any

from django.db.models import QuerySet

from annotation.editing import Editor
from annotation.models import Decision, Network
from incidentweave.errors import InputError

HELD_BY_A_PAGE = 200  # It fetches more when it has used these.


def undo(editor: Editor, *, of: str = "") -> None:
    done, _ = _stacks(editor.network)
    for change in reversed(_top(done, of, "undo").changes or ()):
        editor.replace(change["table"], change["new"], change["old"])


def redo(editor: Editor, *, of: str = "") -> None:
    _, undone = _stacks(editor.network)
    for change in _top(undone, of, "redo").changes or ():
        editor.replace(change["table"], change["old"], change["new"])


def history_of(network: Network | None) -> QuerySet[Decision]:
    """The latest first."""
    decisions = network.decisions.all() if network else Decision.objects.none()
    return decisions.select_related("made_by").defer("changes").order_by("-id")


def recent_history(network: Network) -> dict[str, Any]:
    """What a page needs to undo and redo without waiting. The next to be used comes last."""
    history: dict[str, Any] = {"count": network.decisions.count()}
    for name, ids in zip(("undo", "redo"), _stacks(network), strict=True):
        held = ids[-HELD_BY_A_PAGE:]
        rows = Decision.objects.only("key", "changes").in_bulk(held)
        history[name] = [{"key": rows[pk].key, "changes": rows[pk].changes} for pk in held]
        history[f"more_{name}"] = len(held) < len(ids)
    return history


def _stacks(network: Network) -> tuple[list[int], list[int]]:
    """The ids of the decisions that are in force, and of those that can be redone."""
    floor = network.decisions.filter(changes__isnull=True).values_list("id", flat=True).last()
    done: list[int] = []
    undone: list[int] = []
    for pk, kind in network.decisions.filter(id__gt=floor or 0).values_list("id", "kind"):
        if kind == "undo":
            undone.append(done.pop())
        elif kind == "redo":
            done.append(undone.pop())
        else:
            done.append(pk)
            undone.clear()
    return done, undone


def _top(ids: list[int], expected_key: str, action: str) -> Decision:
    if not ids:
        raise InputError(f"there is nothing to {action}")
    decision = Decision.objects.get(pk=ids[-1])
    if expected_key and decision.key != expected_key:
        raise InputError(f"other decisions were made meanwhile, so it is not the next to {action}")
    return decision
