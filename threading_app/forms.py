from collections.abc import Sequence
from typing import Any, get_args

from django import forms
from django.db.models import QuerySet

from annotation.fields import tick_boxes
from annotation.models import Network
from incidentweave.configurable import Configurable
from incidentweave.experiments.options import OBJECTIVES, Plan
from incidentweave.incidents.systems import DEFAULT_SYSTEM, SYSTEMS, System
from incidentweave.measures.comparison import MEASURES_BY_KEY
from incidentweave.measures.network_scores import Level
from threading_app.models import TrainedModel
from workspace.models import Collection

_FIELDS = {"number": forms.FloatField, "integer": forms.IntegerField}
_LEVELS = [(level, level.capitalize()) for level in get_args(Level)]
_GIVEN = "Use only the passages that the gold marks as on subject"


class ParametersForm(forms.Form):
    """One field for each parameter of a system. One that is left empty keeps its default."""

    def __init__(self, system: Configurable, *args: Any) -> None:
        super().__init__(*args)
        for name, schema in system.parameter_schema().items():
            common = {"initial": schema["default"], "help_text": schema["description"]}
            if "enum" in schema:
                choices = [(each, each) for each in schema["enum"]]
                self.fields[name] = forms.ChoiceField(choices=choices, required=False, **common)
            else:
                limits = {"min_value": schema["minimum"], "max_value": schema["maximum"]}
                self.fields[name] = _FIELDS[schema["type"]](required=False, **limits, **common)

    def clean(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value not in (None, "")}


class RunForm(forms.Form):
    """The choices of a run that are not parameters. It offers only those that apply."""

    model = forms.TypedChoiceField(coerce=int, empty_value=None, required=False)
    given_relevant = forms.BooleanField(label=_GIVEN, required=False)
    seed = forms.IntegerField(initial=0, help_text="The same seed gives the same network.")

    def __init__(
        self, system: System, models: Sequence[TrainedModel], has_gold: bool, *args: Any
    ) -> None:
        super().__init__(*args)
        self.fields["model"].widget.choices = self.fields["model"].choices = [  # type: ignore[attr-defined]
            *((each.pk, f"{each}, trained on this project") for each in models),
            ("", "As shipped, for violent action"),
        ]
        self.fields["model"].initial = models[0].pk if models else ""
        applies = {
            "model": system.name == DEFAULT_SYSTEM and models,
            "given_relevant": has_gold,
            "seed": system.is_random,
        }
        self.fields = {name: field for name, field in self.fields.items() if applies[name]}


class GoldForm(forms.Form):
    def __init__(self, offered: Sequence[Collection], *args: Any) -> None:
        super().__init__(*args)
        names = {each.pk: each.name for each in offered}
        self.fields["collections"] = tick_boxes(names.items(), "collection", initial=list(names))


class ExperimentForm(GoldForm):
    systems = forms.MultipleChoiceField(
        label="Compare the baseline with",
        choices=[(name, name) for name in SYSTEMS if name != "baseline"],
        initial=list(Plan().systems),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    objectives = forms.MultipleChoiceField(
        label="Tune for",
        choices=list(zip(OBJECTIVES, ["Mean_all (Table 5)", "SQ_Sim (Table 6)"], strict=True)),
        initial=list(OBJECTIVES),
        widget=forms.CheckboxSelectMultiple,
    )
    given_relevant = forms.BooleanField(label=_GIVEN, required=False)


class RunEverywhereForm(forms.Form):
    system = forms.ChoiceField(choices=[(name, name) for name in SYSTEMS])
    given_relevant = forms.BooleanField(label="With step 1 from the gold", required=False)


class ResultsForm(forms.Form):
    measure = forms.ChoiceField(choices=[(key, each.name) for key, each in MEASURES_BY_KEY.items()])
    level = forms.ChoiceField(label="By", choices=_LEVELS)


class ComparisonForm(forms.Form):
    network = forms.ModelChoiceField(Network.objects.none(), label="Score", empty_label=None)
    reference = forms.ModelChoiceField(Network.objects.none(), label="Against", empty_label=None)
    level = forms.ChoiceField(label="By", choices=_LEVELS)

    def __init__(self, networks: QuerySet[Network], *args: Any) -> None:
        super().__init__(*args)
        for field in self.fields.values():
            if isinstance(field, forms.ModelChoiceField):
                field.queryset = networks
