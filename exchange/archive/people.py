"""People in a restored project. Each is a stand-in that cannot sign in, until handed over."""

from itertools import count

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from exchange.archive.tables import project_tables, references, rows_in
from incidentweave.errors import InputError
from workspace.models import Member, User
from workspace.projects import members_of
from workspace.roles import Right


def create_stand_in(name: str) -> User:
    """Never an account of the same name, which here may be someone else's."""
    name = name.partition(" (archived")[0][:120]
    names = (f"{name} (archived{f' {n}' if n > 1 else ''})" for n in count(1))
    free = next(each for each in names if not User.objects.filter(username=each).exists())
    return User.objects.create_user(free, is_active=False)


def stand_ins(member: Member) -> QuerySet[Member]:
    return members_of(member).filter(user__is_active=False)


def hand_over(*, member: Member, stand_in_id: int, heir_id: int) -> None:
    """Give a stand-in's work and assignments to a member, who can then go on with them."""
    member.require(Right.MANAGE)
    stand_in = get_object_or_404(stand_ins(member), pk=stand_in_id)
    heir = get_object_or_404(members_of(member), pk=heir_id, user__is_active=True)
    moves = {User: (stand_in.user_id, heir.user_id), Member: (stand_in.pk, heir.pk)}
    try:
        with transaction.atomic():
            for table in (each for each in project_tables() if each is not Member):
                for field, target in references(table).items():
                    if target in moves:
                        old, new = moves[target]
                        own = rows_in(member.project, table).filter(**{field.attname: old})
                        own.update(**{field.attname: new})
            stand_in.delete()
    except IntegrityError:
        raise InputError(
            f"{heir.user} has worked on one of the same collections, so the two cannot be joined"
        ) from None
