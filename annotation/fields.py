from collections.abc import Iterable
from typing import Any

from django import forms


def tick_boxes(rows: Iterable[tuple[int, str]], what: str, **options: Any) -> forms.Field:
    """For choosing one or more things by their ids."""
    return forms.TypedMultipleChoiceField(
        choices=list(rows),
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": f"Choose at least one {what}."},
        **options,
    )
