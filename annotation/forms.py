from typing import Any

from django import forms

from annotation.assignments import assignable
from annotation.fields import tick_boxes
from workspace.access import collections_of
from workspace.models import Member
from workspace.roles import Role


class AssignForm(forms.Form):
    overlap = forms.IntegerField(label="People on each collection", min_value=1)
    overlap_share = forms.IntegerField(
        label="Share of the collections with this overlap, in %",
        help_text="The others get one person.",
        min_value=0,
        max_value=100,
        initial=100,
    )
    assisted = forms.BooleanField(
        label="Assisted: they correct each collection's latest run", required=False
    )

    def __init__(self, member: Member, *args: Any) -> None:
        super().__init__(*args)
        collections, people = collections_of(member.project), assignable(member)
        annotators = [each for each in people if each.role == Role.ANNOTATOR] or people
        self.fields["collections"] = tick_boxes(collections.values_list("pk", "name"), "collection")
        names = ((each.pk, each.user.username) for each in people)
        self.fields["members"] = tick_boxes(names, "person", label="People")
        self.order_fields(["collections", "members"])
        self.initial = {
            "collections": [each.pk for each in collections.filter(assignments=None)],
            "members": [each.pk for each in annotators],
            "overlap": min(2, len(annotators)),
        }


class RunChoiceForm(forms.Form):
    run = forms.IntegerField()
