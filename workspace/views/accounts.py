"""Joining, signing in, and a person's own account."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView, PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.http import require_POST

from workspace import invitations, resets, throttles, tokens
from workspace.access import PageRequest, memberships
from workspace.forms import NewAccountForm, NewPasswordForm, SignInForm, TokenForm
from workspace.models import Invitation, User


class SignInView(LoginView):
    template_name = "workspace/sign_in.html"
    form_class = SignInForm
    extra_context = {"has_accounts": User.objects.exists}


class ChangePasswordView(SuccessMessageMixin, PasswordChangeView):
    template_name = "workspace/change_password.html"
    success_url = reverse_lazy("account")
    success_message = "Your password is changed."

    def post(self, request: HttpRequest, *args: str, **kwargs: object) -> HttpResponse:
        """The old password could be guessed here too, at a browser that was left signed in."""
        attempts = throttles.password_attempts(request, request.user.get_username())
        throttles.count(attempts)
        form = self.get_form()
        if "old_password" not in form.errors:
            attempts.forget()
        return self.form_invalid(form) if form.errors else self.form_valid(form)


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
