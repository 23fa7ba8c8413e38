"""The pages that one-time links lead to."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from workspace import invitations, resets, throttles
from workspace.access import memberships
from workspace.forms import NewAccountForm, NewPasswordForm
from workspace.models import Invitation, User


@login_not_required
def join(request: HttpRequest, secret: str) -> HttpResponse:
    invitation = invitations.find_invitation(secret, to_project=True)
    if invitation and memberships(request.user).filter(project=invitation.project).exists():
        messages.info(request, "You are in this project already, so the link is still unused.")
        return redirect("project", invitation.project_id)
    return accept_invitation(request, invitation)


def accept_invitation(
    request: HttpRequest,
    invitation: Invitation | None,
    welcome: Callable[[User], HttpResponse] | None = None,
) -> HttpResponse:
    """Show an invitation and take it up, as a new account or as the one that is signed in."""
    throttles.count_link(request, works=bool(invitation))
    if invitation is None:
        return render(request, "workspace/link_gone.html", status=404)
    posted = request.method == "POST"
    user = request.user
    form = None
    if not user.is_authenticated:
        form = NewAccountForm(request.POST if posted else None)
        if form.is_valid():
            user = form.save(commit=False)
    if posted and isinstance(user, User):
        try:
            invitations.accept(invitation=invitation, user=user)
        except IntegrityError:
            if form is None:
                raise
            form.add_error("username", "Someone took that name a moment ago.")
        else:
            login(request, user)
            return welcome(user) if welcome else redirect("project", invitation.project_id)
    return render(request, "workspace/join.html", {"invitation": invitation, "form": form})


@login_not_required
def reset_password(request: HttpRequest, secret: str) -> HttpResponse:
    reset = resets.find_reset(secret)
    throttles.count_link(request, works=bool(reset))
    if reset is None:
        return render(request, "workspace/link_gone.html", status=404)
    form = NewPasswordForm(reset.user, request.POST or None)
    if not form.is_valid():
        return render(request, "workspace/reset_password.html", {"reset": reset, "form": form})
    resets.finish_reset(secret=secret, user=form.save(commit=False))
    throttles.password_attempts(request, reset.user.username).forget()
    login(request, reset.user)
    messages.success(request, "Your password is changed. Your old sign-ins and tokens have ended.")
    return redirect("projects")
