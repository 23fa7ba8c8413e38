"""Personal tokens for the API."""

from django.shortcuts import get_object_or_404

from workspace.models import PersonalToken, User
from workspace.secrets import hash_of, new_secret


def create_token(*, user: User, name: str) -> tuple[PersonalToken, str]:
    secret = new_secret()
    return user.tokens.create(name=name, secret_hash=hash_of(secret)), secret


def revoke_token(*, user: User, token_id: int) -> None:
    get_object_or_404(user.tokens, pk=token_id).delete()


def find_token(secret: str) -> PersonalToken | None:
    tokens = PersonalToken.objects.select_related("user").filter(user__is_active=True)
    return tokens.filter(secret_hash=hash_of(secret)).first()
