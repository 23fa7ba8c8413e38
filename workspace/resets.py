"""Links with which an owner lets a member choose a new password.

Whoever makes a link could use it. So it is made, and works, only while its maker owns every project
that the account is in, and each use is shown to the account's colleagues.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from workspace.locks import lock
from workspace.models import Member, PasswordReset, User
from workspace.projects import members_of
from workspace.roles import Right, Role
from workspace.secrets import hash_of, new_secret

LIFETIME = timedelta(days=1)


@dataclass(frozen=True)
class Safeguard:
    """For what an account can see that an owner cannot. Both take the owner, then the account."""

    objection: Callable[[User, User], str]  # empty if there is none
    record: Callable[[User, User], None]  # runs when a link is used


SAFEGUARDS: list[Safeguard] = []  # Higher apps add theirs when they are ready.


def resettable(member: Member, other_id: int) -> User:
    """The account of another member, if this one may reset its password."""
    user = _account(member, other_id)
    if user == member.user:
        raise PermissionDenied("Change your own password on your account page.")
    if not user.is_active:
        raise PermissionDenied(f"{user} cannot sign in, and so has no password.")
    if objection := _objection(member.user, user):
        raise PermissionDenied(
            f"{objection} Whoever runs the server can set a new password with "
            f"“incidentweave changepassword {user}”."
        )
    return user


@transaction.atomic
def start_reset(*, member: Member, other_id: int) -> tuple[PasswordReset, str]:
    """The old password works until the link is used. An earlier link stops working now."""
    user = resettable(member, other_id)
    lock(user)
    user.password_resets.filter(used_at=None).delete()
    secret = new_secret()
    reset = user.password_resets.create(
        made_by=member.user,
        secret_hash=hash_of(secret),
        replaces=hash_of(user.password),
        expires_at=timezone.now() + LIFETIME,
    )
    return reset, secret


def withdraw_reset(*, member: Member, other_id: int) -> None:
    _account(member, other_id).password_resets.filter(used_at=None).delete()


def resets_in(member: Member) -> QuerySet[PasswordReset]:
    """Used ones, and for an owner, those still waiting. The latest comes first."""
    shown = Q(used_at__isnull=False)
    if member.has(Right.MANAGE):
        shown |= Q(expires_at__gt=timezone.now())
    resets = PasswordReset.objects.filter(shown, user__memberships__project=member.project)
    return resets.annotate(member_id=F("user__memberships")).select_related("user", "made_by")


def find_reset(secret: str) -> PasswordReset | None:
    waiting = PasswordReset.objects.filter(used_at=None, expires_at__gt=timezone.now())
    reset = waiting.filter(secret_hash=hash_of(secret)).select_related("user", "made_by").first()
    if not reset or reset.replaces != hash_of(reset.user.password):
        return None
    return None if _objection(reset.made_by, reset.user) else reset


@transaction.atomic
def finish_reset(*, secret: str, user: User) -> None:
    """`user` has the new password, unsaved. Saving it ends the account's sign-ins."""
    lock(user)
    if not (reset := find_reset(secret)):
        raise Http404
    reset.used_at = timezone.now()
    reset.save(update_fields=["used_at"])
    user.save(update_fields=["password"])
    user.tokens.all().delete()
    for safeguard in SAFEGUARDS:
        safeguard.record(reset.made_by, user)


def _account(member: Member, other_id: int) -> User:
    member.require(Right.MANAGE)
    return get_object_or_404(members_of(member), pk=other_id).user


def _objection(owner: User, user: User) -> str:
    owned = set(owner.memberships.filter(role=Role.OWNER).values_list("project", flat=True))
    theirs = set(user.memberships.values_list("project", flat=True))
    if not (theirs and theirs <= owned):
        return f"{user} is also in a project that you do not own, which the link would open to you."
    return next(filter(None, (each.objection(owner, user) for each in SAFEGUARDS)), "")
