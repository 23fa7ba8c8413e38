"""Whoever resets a colleague's password could read all the blind work that the colleague can."""

from django.db.models import Q, QuerySet

from annotation.models import Network, Unblinding
from workspace.models import Collection, User
from workspace.resets import Safeguard


def _newly_open(owner: User, user: User) -> QuerySet[Collection]:
    worked_on = Network.objects.filter(author=user).values("collection")
    opened = Unblinding.objects.filter(user=user).values("collection")
    return Collection.objects.filter(
        Q(pk__in=worked_on) | Q(pk__in=opened), project__members__user=user
    ).exclude(unblindings__user=owner)


def _objection(owner: User, user: User) -> str:
    """An owner who is a blind coder must not lose that in passing."""
    if not (shared := _newly_open(owner, user).filter(networks__author=owner).first()):
        return ""
    return (
        f"You are annotating “{shared}” blind, and the link would open other people's work on it "
        "to you. Ask another owner, or choose “Show their work” there first."
    )


def _record(owner: User, user: User) -> None:
    opened = [Unblinding(collection=each, user=owner) for each in _newly_open(owner, user)]
    Unblinding.objects.bulk_create(opened, ignore_conflicts=True)


BLINDNESS = Safeguard(objection=_objection, record=_record)
