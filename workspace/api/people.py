"""Routes for members, invitations and password resets."""

from django.urls import reverse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from workspace import invitations, projects, resets
from workspace.access import open_project
from workspace.api import serializers
from workspace.api.base import Route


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
