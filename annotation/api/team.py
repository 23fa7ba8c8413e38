"""Routes for assignments and progress."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.assignments import assign, assignments_of, withdraw_assignment
from annotation.models import Assignment
from annotation.progress import team_progress
from workspace.access import open_project
from workspace.api.base import Route


class AssignmentSerializer(serializers.ModelSerializer):
    class Meta:
        model = Assignment
        fields = ["id", "collection", "member", "run"]


class SharingSerializer(serializers.Serializer):
    collections = serializers.ListField(child=serializers.IntegerField(), min_length=1)
    members = serializers.ListField(child=serializers.IntegerField(), min_length=1)
    overlap = serializers.IntegerField(min_value=1, default=2, help_text="People a collection.")
    overlap_share = serializers.IntegerField(
        min_value=0, max_value=100, default=100, help_text="In percent. The rest get one person."
    )
    assisted = serializers.BooleanField(default=False, help_text="Correct the latest run.")


class SharedOutSerializer(serializers.Serializer):
    added = AssignmentSerializer(many=True)


class StepProgressSerializer(serializers.Serializer):
    step = serializers.IntegerField()
    done = serializers.IntegerField()
    total = serializers.IntegerField()


class TaskSerializer(serializers.Serializer):
    collection = serializers.IntegerField(source="collection.pk")
    assignment = serializers.IntegerField(source="assignment.pk", allow_null=True)
    steps = StepProgressSerializer(many=True)
    is_finished = serializers.BooleanField()
    last_active = serializers.DateTimeField(allow_null=True)


class PersonSerializer(serializers.Serializer):
    member = serializers.IntegerField(source="member.pk")
    username = serializers.CharField(source="member.user.username")
    tasks = TaskSerializer(many=True)
    pace = serializers.ListField(
        child=serializers.FloatField(allow_null=True), help_text="Seconds a decision, by step."
    )
    seconds = serializers.FloatField()


class Assignments(Route):
    serializer_class = AssignmentSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        """List everyone's assignments, or as an annotator, your own."""
        return self.show_page(assignments_of(open_project(self.user, project_id)))

    @extend_schema(request=SharingSerializer, responses={201: SharedOutSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Share collections out among members."""
        added = assign(member=open_project(self.user, project_id), **self.read(SharingSerializer))
        return Response(SharedOutSerializer({"added": added}).data, 201)


class OneAssignment(Route):
    serializer_class = AssignmentSerializer

    def delete(self, request: Request, project_id: int, assignment_id: int) -> Response:
        """Withdraw an assignment. The work that was done stays."""
        withdraw_assignment(member=open_project(self.user, project_id), assignment_id=assignment_id)
        return Response(status=204)


class Progress(Route):
    serializer_class = PersonSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        """List each person's progress and pace."""
        return self.show_page(team_progress(open_project(self.user, project_id)))
