"""Routes for keys, tokens, projects and people."""

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from workspace import invitations, projects, resets, tokens
from workspace.access import memberships, open_project
from workspace.api import serializers
from workspace.api.base import Route
from workspace.models import Project


class Keys(Route):
    serializer_class = serializers.KeysSerializer

    def get(self, request: Request) -> Response:
        """Get the keys that you have changed."""
        return self.show(self.user)

    def post(self, request: Request) -> Response:
        """Replace the keys that you have changed."""
        self.user.keys = self.read()["keys"]
        self.user.save(update_fields=["keys"])
        return self.show(self.user)


class Tokens(Route):
    serializer_class = serializers.TokenSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request) -> Response:
        """List your personal tokens."""
        return self.show_page(self.user.tokens.all())

    @extend_schema(responses={201: serializers.NewTokenSerializer})
    def post(self, request: Request) -> Response:
        """Make a personal token."""
        token, secret = tokens.create_token(user=self.user, **self.read())
        return self.show(token, 201, secret=secret)


class OneToken(Route):
    serializer_class = serializers.TokenSerializer

    def delete(self, request: Request, token_id: int) -> Response:
        """Revoke a personal token."""
        tokens.revoke_token(user=self.user, token_id=token_id)
        return Response(status=204)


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


class Members(Route):
    serializer_class = serializers.MemberSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        """List a project's members."""
        return self.show_page(projects.members_of(open_project(self.user, project_id)))


class OneMember(Route):
    serializer_class = serializers.MemberSerializer

    def patch(self, request: Request, project_id: int, member_id: int) -> Response:
        """Change a member's role."""
        member = open_project(self.user, project_id)
        return self.show(projects.change_role(member=member, other_id=member_id, **self.read()))

    def delete(self, request: Request, project_id: int, member_id: int) -> Response:
        """Remove a member. Their annotation stays."""
        projects.remove_member(member=open_project(self.user, project_id), other_id=member_id)
        return Response(status=204)


class PasswordReset(Route):
    serializer_class = serializers.PasswordResetSerializer

    @extend_schema(request=None, responses={201: serializer_class})
    def post(self, request: Request, project_id: int, member_id: int) -> Response:
        """Make a link that sets a member's password. Its use counts as opening their work."""
        member = open_project(self.user, project_id)
        reset, secret = resets.start_reset(member=member, other_id=member_id)
        link = request.build_absolute_uri(reverse("reset_password", args=[secret]))
        return self.show({"link": link, "expires_at": reset.expires_at}, 201)

    def delete(self, request: Request, project_id: int, member_id: int) -> Response:
        """Withdraw a member's unused link."""
        resets.withdraw_reset(member=open_project(self.user, project_id), other_id=member_id)
        return Response(status=204)


class Invitations(Route):
    serializer_class = serializers.InvitationSerializer

    @extend_schema(responses=serializer_class(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        """List the invitations that can still be used."""
        return self.show_page(invitations.open_invitations(open_project(self.user, project_id)))

    @extend_schema(responses={201: serializers.NewInvitationSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Make a link that lets one person join."""
        member = open_project(self.user, project_id)
        invitation, secret = invitations.invite(member=member, **self.read())
        link = request.build_absolute_uri(reverse("join", args=[secret]))
        return self.show(invitation, 201, link=link)


class OneInvitation(Route):
    serializer_class = serializers.InvitationSerializer

    def delete(self, request: Request, project_id: int, invitation_id: int) -> Response:
        """Withdraw an invitation."""
        member = open_project(self.user, project_id)
        invitations.withdraw(member=member, invitation_id=invitation_id)
        return Response(status=204)
