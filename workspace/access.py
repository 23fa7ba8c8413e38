"""Fetch and authorise in one step. To someone outside a project, nothing in it exists."""

from typing import cast

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django_htmx.middleware import HtmxDetails

from workspace.models import Collection, Job, Member, Project, User
from workspace.roles import Right

Visitor = User | AnonymousUser


class PageRequest(HttpRequest):
    """A request as the middleware hands it to a page that needs a sign-in."""

    user: User
    htmx: HtmxDetails


def memberships(user: Visitor) -> QuerySet[Member]:
    return Member.objects.filter(user__pk=user.pk or 0).select_related("project", "user")


def open_project(user: Visitor, project_id: int) -> Member:
    # Through `__pk`, a number too large for the column finds nothing. `project_id` would raise.
    members = Member.objects.select_related("project")
    member = get_object_or_404(members, user=user.pk or 0, project__pk=project_id)
    member.user = cast(User, user)  # Every request comes here, and has loaded the user already.
    return member


def collections_of(project: Project) -> QuerySet[Collection]:
    return project.collections.filter(staged_by=None)


def open_collection(user: Visitor, collection_id: int) -> tuple[Member, Collection]:
    collection = get_object_or_404(Collection, pk=collection_id, staged_by=None)
    return open_project(user, collection.project_id), collection


def jobs_of(member: Member) -> QuerySet[Job]:
    member.require(Right.READ_RESULTS)
    return member.project.jobs.all()


def open_job(user: Visitor, job_id: int) -> tuple[Member, Job]:
    job = get_object_or_404(Job, pk=job_id)
    member = open_project(user, job.project_id)
    member.require(Right.READ_RESULTS)
    return member, job
