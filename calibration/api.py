"""Routes for studies."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from calibration import studies
from calibration.access import open_study, studies_of
from calibration.conditions import MAX_CONDITIONS
from calibration.designs import build_study
from calibration.forms import LEAST_PERCENT, SETTINGS
from calibration.models import Study, StudyState
from calibration.participants import answers_csv
from calibration.results import Results, results_of
from calibration.taking import MAX_ANSWER_LENGTH
from threading_app.downloads import download
from workspace.access import open_project
from workspace.api.base import FILE, Route
from workspace.api.serializers import id_field


def _ids() -> serializers.ListField:
    return serializers.ListField(child=id_field(), required=False, max_length=MAX_CONDITIONS)


class StudySerializer(serializers.ModelSerializer):
    link = serializers.CharField(read_only=True, help_text="The path that participants open.")

    class Meta:
        model = Study
        fields = ["id", "project", *SETTINGS, "state", "link", "created_at"]
        read_only_fields = ["project", "state"]


class StudyQuestionSerializer(serializers.Serializer):
    text = serializers.CharField(max_length=500)
    accepted = serializers.ListField(child=serializers.CharField(max_length=MAX_ANSWER_LENGTH))
    passages = serializers.ListField(child=serializers.CharField(trim_whitespace=False))


class StudyPartSerializer(serializers.Serializer):
    collection = id_field()
    questions = StudyQuestionSerializer(many=True, required=False)
    similarities = serializers.ListField(
        child=serializers.FloatField(min_value=LEAST_PERCENT / 100, max_value=1),
        required=False,
        max_length=MAX_CONDITIONS,
        help_text="The gold is degraded to each.",
    )
    networks = _ids()
    storylines = _ids()


class StudyDesignSerializer(serializers.ModelSerializer):
    collections = StudyPartSerializer(many=True)

    class Meta:
        model = Study
        fields = [*SETTINGS, "collections"]


class StudyChangeSerializer(serializers.Serializer):
    state = serializers.ChoiceField(StudyState.choices)


class StudyResultsSerializer(serializers.Serializer):
    participants = serializers.IntegerField()
    readings = serializers.IntegerField()
    ungraded = serializers.IntegerField()
    break_even = serializers.SerializerMethodField()
    why_not = serializers.CharField(source="break_even.why_not", help_text="If there is none.")
    cells = serializers.SerializerMethodField()

    def get_break_even(self, results: Results) -> dict[str, float] | None:
        """Its `value`, and the `low` and `high` of its 95% interval."""
        estimate = results.break_even.estimate
        return estimate._asdict() if estimate else None

    def get_cells(self, results: Results) -> list[dict[str, Any]]:
        return [
            cell._asdict()
            | {
                "collection": part.name,
                "condition": cell.condition.name,
                "similarity": cell.condition.similarity,
            }
            for part, cells in results.table.items()
            for cell in cells
        ]


class Studies(Route):
    serializer_class = StudySerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        """List a project's reading studies."""
        return self.show_page(studies_of(open_project(self.user, project_id)))

    @extend_schema(request=StudyDesignSerializer, responses={201: StudySerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Make a study, as a draft, with its questions and conditions."""
        member = open_project(self.user, project_id)
        return self.show(build_study(member=member, **self.read(StudyDesignSerializer)), 201)


class OneStudy(Route):
    serializer_class = StudySerializer

    def get(self, request: Request, study_id: int) -> Response:
        """Get a study's settings and link."""
        return self.show(open_study(self.user, study_id)[1])

    @extend_schema(request=StudyChangeSerializer)
    def patch(self, request: Request, study_id: int) -> Response:
        """Open or close a study. Opening it freezes its material."""
        member, study = open_study(self.user, study_id)
        studies.set_state(member=member, study=study, **self.read(StudyChangeSerializer))
        return self.show(study)

    def delete(self, request: Request, study_id: int) -> Response:
        """Delete a study, with all its answers."""
        member, study = open_study(self.user, study_id)
        studies.delete_study(member=member, study=study)
        return Response(status=204)


class StudyResults(Route):
    serializer_class = StudyResultsSerializer

    def get(self, request: Request, study_id: int) -> Response:
        """Get the table of results, and the break-even similarity."""
        return self.show(results_of(open_study(self.user, study_id)[1]))


class StudyAnswers(Route):
    @extend_schema(responses=FILE)
    def get(self, request: Request, study_id: int) -> HttpResponse:
        """Download every answer and timing as CSV."""
        _, study = open_study(self.user, study_id)
        return download(answers_csv(study), f"{study} answers", ".csv")
