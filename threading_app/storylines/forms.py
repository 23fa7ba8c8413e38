from django import forms

from incidentweave.experiments.storyline_plan import Plan
from threading_app.forms import GoldForm
from threading_app.storylines.references import MAX_NAME_LENGTH
from threading_app.storylines.runs import LONGEST

_DAY = forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")


class LengthForm(forms.Form):
    """All are optional, and go to `start_storyline` as they are."""

    dates = forms.IntegerField(min_value=1, max_value=LONGEST["dates"], required=False)
    per_date = forms.IntegerField(
        label="Sentences a date", min_value=1, max_value=LONGEST["per_date"], required=False
    )
    words = forms.IntegerField(min_value=1, max_value=LONGEST["words"], required=False)
    seed = forms.IntegerField(min_value=0, required=False)
    start = forms.DateField(label="From", widget=_DAY, required=False)
    end = forms.DateField(label="To", widget=_DAY, required=False)

    def clean_seed(self) -> int:
        return self.cleaned_data["seed"] or 0


class ReferenceForm(forms.Form):
    name = forms.CharField(max_length=MAX_NAME_LENGTH, required=False)
    is_finished = forms.NullBooleanField(required=False, widget=forms.HiddenInput)


class PickingForm(forms.Form):
    day = forms.DateField(required=False)
    search = forms.CharField(max_length=200, required=False)


class SystemsForm(GoldForm):
    systems = forms.MultipleChoiceField(
        choices=[(name, name) for name in Plan().systems],
        initial=list(Plan().systems),
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Choose at least one system."},
    )
    sweeps_chi = forms.BooleanField(
        label="Also run mea-opt with χ from 0.1 to 0.9", initial=True, required=False
    )
    margin = forms.IntegerField(
        min_value=0,
        max_value=3650,
        initial=0,
        help_text="Days of articles to read beyond each end of a reference.",
    )
