from typing import Any, get_args

from django import forms
from django.db.models import QuerySet

from annotation.models import Network
from incidentweave.incidents.systems import System
from incidentweave.measures.network_scores import Level

_FIELDS = {"number": forms.FloatField, "integer": forms.IntegerField}


class ParametersForm(forms.Form):
    """One field for each parameter of a system."""

    def __init__(self, system: System, *args: Any) -> None:
        super().__init__(*args)
        for name, schema in system.parameter_schema().items():
            self.fields[name] = _FIELDS[schema["type"]](
                initial=schema["default"],
                min_value=schema["minimum"],
                max_value=schema["maximum"],
                help_text=schema["description"],
            )


class ComparisonForm(forms.Form):
    network = forms.ModelChoiceField(Network.objects.none(), label="Score", empty_label=None)
    reference = forms.ModelChoiceField(Network.objects.none(), label="Against", empty_label=None)
    level = forms.ChoiceField(
        label="By", choices=[(level, level.capitalize()) for level in get_args(Level)]
    )

    def __init__(self, networks: QuerySet[Network], *args: Any) -> None:
        super().__init__(*args)
        for field in self.fields.values():
            if isinstance(field, forms.ModelChoiceField):
                field.queryset = networks
