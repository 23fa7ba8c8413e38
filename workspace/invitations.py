"""One-time links: the only way to get an account, or to join a project."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from workspace.models import Invitation, Member, User
from workspace.roles import Right, Role
from workspace.secrets import hash_of, new_secret

LIFETIME = timedelta(days=7)


def invite(*, member: Member, role: str) -> tuple[Invitation, str]:
    member.require(Right.MANAGE)
    return _create(role=role, invited_by=member)


def invite_first_owner() -> str | None:
    """The secret of a link that makes the first account, or None once there is an account.

    Every web process prints its own, so earlier ones go on working.
    """
    if User.objects.exists():
        return None
    return _create(role=Role.OWNER, invited_by=None)[1]


def open_invitations(member: Member) -> QuerySet[Invitation]:
    member.require(Right.MANAGE)
    return _unexpired().filter(project=member.project)


def withdraw(*, member: Member, invitation_id: int) -> None:
    get_object_or_404(open_invitations(member), pk=invitation_id).delete()


def find_invitation(secret: str, *, to_project: bool) -> Invitation | None:
    if not to_project and User.objects.exists():
        return None
    return _unexpired().filter(secret_hash=hash_of(secret), project__isnull=not to_project).first()


@transaction.atomic
def accept(*, invitation: Invitation, user: User) -> None:
    """Use up the invitation. `user` may be a new account, which is saved only if that works."""
    is_first = invitation.project_id is None
    # Set-up links all go together, so that of two used at once, one waits here and then fails.
    deleted, _ = Invitation.objects.filter(
        Q(project=None) if is_first else Q(pk=invitation.pk)
    ).delete()
    if not deleted or (is_first and User.objects.exists()):
        raise Http404
    if user.pk is None:
        user.save()
    if invitation.project:
        invitation.project.members.get_or_create(user=user, defaults={"role": invitation.role})


def _create(*, role: str, invited_by: Member | None) -> tuple[Invitation, str]:
    secret = new_secret()
    invitation = Invitation.objects.create(
        project=invited_by.project if invited_by else None,
        invited_by=invited_by,
        role=role,
        secret_hash=hash_of(secret),
        expires_at=timezone.now() + LIFETIME,
    )
    return invitation, secret


def _unexpired() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now())
