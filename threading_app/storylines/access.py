"""Who sees and changes which storyline. Someone who works blind sees only their own."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from threading_app.models import Storyline, StorylineKind
from workspace.access import Visitor, open_collection
from workspace.models import Collection, Member
from workspace.roles import Right


def storylines_open_to(member: Member) -> Q:
    """A condition on the storylines of any collections in the member's project."""
    own = Q(author=member.user)
    return own | Q(is_finished=True) if member.has(Right.READ_RESULTS) else own


def visible_storylines(member: Member, collection: Collection) -> QuerySet[Storyline]:
    """Their entries are loaded only when they are used."""
    rows = collection.storylines.filter(storylines_open_to(member)).select_related("author")
    return rows.defer("entries", "details", "lines")


def others_than(member: Member, storyline: Storyline) -> list[Storyline]:
    """What it can be read beside or scored against. References come first."""
    others = visible_storylines(member, storyline.collection).exclude(pk=storyline.pk)
    return sorted(others, key=lambda each: each.kind == StorylineKind.RUN)


def open_storyline(user: Visitor, storyline_id: int) -> tuple[Member, Storyline]:
    owner = get_object_or_404(Storyline.objects.only("collection_id"), pk=storyline_id)
    member, collection = open_collection(user, owner.collection_id)
    return member, get_object_or_404(visible_storylines(member, collection), pk=storyline_id)


def may_edit(member: Member, storyline: Storyline) -> bool:
    return storyline.author_id == member.user_id and member.has(Right.ANNOTATE)


def require_author(member: Member, storyline: Storyline) -> None:
    member.require(Right.ANNOTATE)
    if not may_edit(member, storyline):
        raise PermissionDenied("Only its author can change a reference. You can edit a copy.")


def may_delete(member: Member, storyline: Storyline) -> bool:
    right = Right.RUN if storyline.kind == StorylineKind.RUN else Right.MANAGE
    return may_edit(member, storyline) or member.has(right)
