from typing import Any, cast

from django import forms
from django.contrib.auth.forms import AuthenticationForm, SetPasswordForm, UserCreationForm
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest

from workspace import throttles
from workspace.guidelines import standard_guidelines
from workspace.models import PersonalToken, Project, User
from workspace.roles import Role


class FormRenderer(TemplatesSetting):
    form_template_name = "parts/form.html"


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That username and password do not match an account."
    }

    def clean(self) -> dict[str, Any]:
        if self.errors:  # No password is tried.
            return self.cleaned_data
        request = cast(HttpRequest, self.request)
        attempts = throttles.password_attempts(request, self.cleaned_data["username"])
        throttles.count(attempts, throttles.Attempts(request, throttles.SIGN_INS))
        cleaned = super().clean()
        attempts.forget()
        return cleaned


def _word_plainly(password: forms.Field, again: forms.Field) -> None:
    password.help_text = "At least 8 characters, and not a common one."
    again.label, again.help_text = f"{password.label} again", ""


class NewPasswordForm(SetPasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word_plainly(self.fields["new_password1"], self.fields["new_password2"])
        self.fields["new_password1"].widget.attrs["autofocus"] = True


class NewAccountForm(UserCreationForm):
    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": "Your team sees this name. Letters, digits and @ . + - _ only."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _word_plainly(self.fields["password1"], self.fields["password2"])


class ProjectForm(forms.ModelForm):
    class Meta:
        model = Project
        fields = ["name", "subject", "guidelines"]


class ProjectSettingsForm(ProjectForm):
    class Meta(ProjectForm.Meta):
        fields = [*ProjectForm.Meta.fields, "ranks_candidates"]
        widgets = {"guidelines": forms.Textarea({"rows": 22})}

    def clean_guidelines(self) -> str:
        """The standard ones are offered for editing. Untouched, they follow the subject."""
        text = self.cleaned_data["guidelines"].replace("\r\n", "\n")
        return "" if text == standard_guidelines(self.initial["subject"]) else text


class RoleForm(forms.Form):
    role = forms.ChoiceField(choices=Role.choices, initial=Role.ANNOTATOR)


class TokenForm(forms.ModelForm):
    class Meta:
        model = PersonalToken
        fields = ["name"]
        labels = {"name": "What is it for?"}


class ConfirmDeletionForm(forms.Form):
    confirmed = forms.BooleanField(label="I understand that this cannot be undone")
