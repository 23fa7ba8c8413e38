"""The sample project."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from exchange.sample import create_sample
from workspace.access import PageRequest
from workspace.invitations import find_invitation
from workspace.views.links import accept_invitation


@login_not_required
def set_up(request: HttpRequest, secret: str) -> HttpResponse:
    """The first account starts with the sample."""
    invitation = find_invitation(secret, to_project=False)
    return accept_invitation(request, invitation, lambda user: redirect(create_sample(user=user)))


@require_POST
def add_sample(request: PageRequest) -> HttpResponse:
    return redirect(create_sample(user=request.user))
