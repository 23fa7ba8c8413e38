"""Signing in, and a person's own account."""

from django.contrib import messages
from django.contrib.auth.views import LoginView, PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.http import require_POST

from workspace import throttles, tokens
from workspace.access import PageRequest
from workspace.forms import SignInForm, TokenForm
from workspace.models import User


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
