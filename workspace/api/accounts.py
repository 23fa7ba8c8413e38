"""Routes for a person's own keys and tokens."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from workspace import tokens
from workspace.api import serializers
from workspace.api.base import Route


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
