"""Projects and their members."""

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from incidentweave.errors import InputError
from workspace.locks import lock
from workspace.models import Member, Project, User
from workspace.removal import cancel, removing
from workspace.roles import Right, Role


@transaction.atomic
def create_project(*, user: User, is_sample: bool = False, **details: str | bool) -> Member:
    """`details` are the name, and optionally any other of a project's settings."""
    project = Project.objects.create(is_sample=is_sample, **details)
    return project.members.create(user=user, role=Role.OWNER)


def update_project(*, member: Member, **details: str | bool) -> None:
    member.require(Right.MANAGE)
    Project.objects.filter(pk=member.project_id).update(**details)
    member.project.refresh_from_db()


def delete_project(*, member: Member) -> None:
    member.require(Right.MANAGE)
    project = member.project
    with removing(member=member, title=f"Delete {project}", whole_project=True):
        cancel(project.jobs.all())
        project.members.all().delete()


def members_of(member: Member) -> QuerySet[Member]:
    return member.project.members.select_related("user")


@transaction.atomic
def change_role(*, member: Member, other_id: int, role: str) -> Member:
    other = _manageable(member, other_id)
    other.role = role
    other.save(update_fields=["role"])
    _require_an_owner(member.project)
    if not other.has(Right.MANAGE):
        other.invitations.all().delete()  # or a former owner could let themselves back in
    return other


@transaction.atomic
def remove_member(*, member: Member, other_id: int) -> None:
    """Their annotation stays in the project."""
    other = _manageable(member, other_id)
    member.project.departures.create(user=other.user, role=other.role)
    other.delete()
    _require_an_owner(member.project)


def _manageable(member: Member, other_id: int) -> Member:
    member.require(Right.MANAGE)
    lock(member.project)
    return get_object_or_404(members_of(member), pk=other_id)


def _require_an_owner(project: Project) -> None:
    if not project.members.filter(role=Role.OWNER).exists():
        raise InputError("A project needs an owner. Make someone else an owner first.")
