import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from annotation.fields import tick_boxes
from calibration.conditions import MAX_CONDITIONS
from calibration.models import Study
from calibration.taking import MAX_ANSWER_LENGTH
from workspace.models import Collection

SETTINGS = ["name", "consent", "seconds", "readings_each", "completion_code", "seed"]
LEAST_PERCENT = 5


class NewStudyForm(forms.Form):
    name = forms.CharField(max_length=100, help_text="Participants see this.")

    def __init__(self, offered: Sequence[Collection], *args: Any) -> None:
        super().__init__(*args)
        self.fields["collections"] = tick_boxes(((x.pk, x.name) for x in offered), "collection")


class SettingsForm(forms.ModelForm):
    class Meta:
        model = Study
        fields = SETTINGS
        widgets = {"consent": forms.Textarea({"rows": 6})}

    def __init__(self, data: QueryDict | None, instance: Study) -> None:
        super().__init__(data, instance=instance)
        for name in set(SETTINGS) - {"name", "completion_code"}:
            self.fields[name].disabled = not instance.is_draft


class DegradeForm(forms.Form):
    targets = forms.CharField(
        label="Degrade the gold to these similarities, in percent", initial="15, 30, 50, 80"
    )

    def clean_targets(self) -> list[float]:
        typed = re.findall(r"[^\s,;%]+", self.cleaned_data["targets"])
        if not all(re.fullmatch(r"\d{1,3}(\.\d+)?", each, re.ASCII) for each in typed) or not all(
            LEAST_PERCENT <= float(each) <= 100 for each in typed
        ):
            raise forms.ValidationError(
                f"Give numbers from {LEAST_PERCENT} to 100, such as 15, 30."
            )
        if not 0 < len(typed) < MAX_CONDITIONS:
            raise forms.ValidationError(f"Give 1 to {MAX_CONDITIONS - 1} numbers.")
        return [float(each) / 100 for each in typed]


class QuestionForm(forms.Form):
    text = forms.CharField(label="Question", max_length=500, widget=forms.Textarea({"rows": 2}))
    accepted = forms.CharField(
        label="Accepted answers",
        max_length=10 * MAX_ANSWER_LENGTH,
        widget=forms.Textarea({"rows": 2}),
        help_text="One on each line. Case, spacing and number words do not matter.",
    )

    def clean_accepted(self) -> list[str]:
        return self.cleaned_data["accepted"].splitlines()


class SaveForm(forms.Form):
    """What a reading's page sends beside the answers."""

    typed_at = forms.FloatField(min_value=0, max_value=10**6)
    find_attempts = forms.IntegerField(min_value=0, max_value=10**6)
    seconds_away = forms.FloatField(min_value=0, max_value=10**6)
    is_finished = forms.BooleanField(required=False)
