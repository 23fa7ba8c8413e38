"""Routes for projects."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from workspace import projects
from workspace.access import memberships, open_project
from workspace.api import serializers
from workspace.api.base import Route
from workspace.models import Project


class Projects(Route):
    serializer_class = serializers.ProjectSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request) -> Response:
        """List the projects that you are in."""
        return self.show_page(Project.objects.filter(members__in=memberships(self.user)))

    @extend_schema(responses={201: serializer_class})
    def post(self, request: Request) -> Response:
        """Make a project, with you as its owner."""
        return self.show(projects.create_project(user=self.user, **self.read()).project, 201)


class OneProject(Route):
    serializer_class = serializers.ProjectSerializer

    def get(self, request: Request, project_id: int) -> Response:
        """Get a project."""
        return self.show(open_project(self.user, project_id).project)

    def patch(self, request: Request, project_id: int) -> Response:
        """Change a project's name, subject, guidelines or ranking."""
        member = open_project(self.user, project_id)
        projects.update_project(member=member, **self.read(partial=True))
        return self.show(member.project)

    def delete(self, request: Request, project_id: int) -> Response:
        """Delete a project and everything in it."""
        projects.delete_project(member=open_project(self.user, project_id))
        return Response(status=204)
