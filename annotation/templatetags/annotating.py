"""What pages of other apps show of annotation, and how agreement figures are drawn."""

from collections.abc import Iterable
from math import ceil
from typing import Any

from django import template

from annotation.access import networks_open_to
from annotation.assisted import runs_to_correct
from annotation.models import Network, NetworkKind
from annotation.progress import task_on, tasks_of
from incidentweave.measures.agreement import why_undefined
from workspace.models import Collection, Member
from workspace.roles import Right

register = template.Library()
register.filter(why_undefined)

TASKS_SHOWN = 6
SHADES = 5


@register.inclusion_tag("annotation/left_off.html")
def left_off(members: Member | Iterable[Member]) -> dict[str, Any]:
    """The unfinished work of one membership, or of all of a person's."""
    members = [members] if isinstance(members, Member) else members
    by_member = tasks_of([each for each in members if each.has(Right.ANNOTATE)])
    tasks = (task for own in by_member.values() for task in own)
    waiting = sorted((task for task in tasks if not task.is_finished), key=lambda x: x.urgency)
    return {
        "first": waiting[:1],
        "others": waiting[1:TASKS_SHOWN],
        "more": len(waiting[TASKS_SHOWN:]),
    }


@register.simple_tag
def with_standing(member: Member, collections: Iterable[Collection]) -> list[dict[str, Any]]:
    """Each collection, with the member's own part in it, and whether it has gold that they see."""
    listed = list(collections)
    given = member.assignments.filter(collection__in=listed).values_list("collection", flat=True)
    networks = Network.objects.filter(networks_open_to(member), collection__in=listed)
    own = dict(networks.filter(author=member.user).values_list("collection", "is_finished"))
    golds = set(networks.filter(kind=NetworkKind.GOLD).values_list("collection", flat=True))
    parts = dict.fromkeys(given, "assigned to you")
    parts |= {pk: "finished by you" if done else "started by you" for pk, done in own.items()}
    return [{"collection": x, "part": parts.get(x.pk), "has_gold": x.pk in golds} for x in listed]


@register.simple_tag
def own_work(member: Member, collection: Collection) -> dict[str, Any]:
    runs = runs_to_correct(member, collection).order_by("-id")
    return {"task": task_on(member, collection), "runs": runs}


@register.filter
def shade(kappa: float | None) -> str:
    """The class of a heat map's cell."""
    return "" if kappa is None else f"shade-{min(SHADES, max(0, ceil(kappa * SHADES)))}"


@register.filter
def along(value: float) -> str:
    """A value's place on a scale from 0 to 1, as an SVG length."""
    return f"{min(1, max(0, value)):.1%}"
