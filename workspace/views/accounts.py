"""Joining, signing in, and a person's own account."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView, PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.http import require_POST

from workspace import invitations, tokens
from workspace.access import PageRequest, memberships
from workspace.forms import NewAccountForm, SignInForm, TokenForm
from workspace.models import Invitation, User


class SignInView(LoginView):
    template_name = "workspace/sign_in.html"
    form_class = SignInForm
    extra_context = {"has_accounts": User.objects.exists}


class ChangePasswordView(SuccessMessageMixin, PasswordChangeView):
    template_name = "workspace/change_password.html"
    success_url = reverse_lazy("account")
    success_message = "Your password is changed."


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
    if invitation is None:
        return render(request, "workspace/invitation_gone.html", status=404)
    posted = request.method == "POST"
    user = request.user
    form = None
    if not user.is_authenticated:
        form = NewAccountForm(request.POST if posted else None)
        if form.is_valid():
            user = form.save(commit=False)
    if not (posted and isinstance(user, User)):
        return render(request, "workspace/join.html", {"invitation": invitation, "form": form})
    invitations.accept(invitation=invitation, user=user)
    login(request, user)
    return welcome(user) if welcome else redirect("project", invitation.project_id)


def account(request: PageRequest) -> HttpResponse:
    form = TokenForm(request.POST or None)
    secret = None
    if form.is_valid():
        _, secret = tokens.create_token(user=request.user, **form.cleaned_data)
        form = TokenForm()
    context = {"form": form, "secret": secret, "tokens": request.user.tokens.all()}
    return render(request, "workspace/account.html", context)


@require_POST
def revoke_token(request: PageRequest, token_id: int) -> HttpResponse:
    tokens.revoke_token(user=request.user, token_id=token_id)
    messages.success(request, "The token no longer works.")
    return redirect("account")
