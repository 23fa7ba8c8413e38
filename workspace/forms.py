from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.forms.renderers import TemplatesSetting

from workspace.guidelines import standard_guidelines
from workspace.models import PersonalToken, Project, User
from workspace.roles import Role


class FormRenderer(TemplatesSetting):
    form_template_name = "parts/form.html"


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That username and password do not match an account."
    }


class NewAccountForm(UserCreationForm):
    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": "Your team sees this name. Letters, digits and @ . + - _ only."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""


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
