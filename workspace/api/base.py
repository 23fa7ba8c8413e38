from collections.abc import Callable, Sequence
from typing import Any, cast

from django.db.models import QuerySet
from drf_spectacular.types import OpenApiTypes
from rest_framework.exceptions import ValidationError
from rest_framework.generics import GenericAPIView
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from workspace.api.serializers import JobSerializer
from workspace.models import Job, User

# For `responses`: a file, which is not JSON, or only in some of its formats.
FILE = {(200, "*/*"): OpenApiTypes.BINARY}


def checked(reader: Serializer, *, whole: bool = True) -> dict[str, Any]:
    """If the reader is for the `whole` of its data, other fields are mistakes."""
    reader.is_valid(raise_exception=True)
    if whole and (unknown := set(reader.initial_data) - set(reader.fields)):
        message = f"Unknown field. Choose from: {', '.join(reader.fields)}."
        raise ValidationError({name: [message] for name in sorted(unknown)})
    return reader.validated_data


class Route(GenericAPIView):
    """A thin API view: it reads the request, calls a service, and shows `serializer_class`."""

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def read(self, serializer: type[Serializer] | None = None, **options: Any) -> dict[str, Any]:
        """The request's body, checked."""
        reader = (serializer or self.get_serializer_class())(data=self.request.data, **options)
        return checked(cast(Serializer, reader))

    def query(self, serializer: type[Serializer], *, whole: bool = False) -> dict[str, Any]:
        """The request's query string, checked."""
        return checked(serializer(data=self.request.query_params), whole=whole)

    def show(self, value: object, status: int = 200, **extra: object) -> Response:
        return Response({**self.get_serializer(value).data, **extra}, status)

    def show_started(self, job: Job) -> Response:
        return Response(JobSerializer(job).data, 202)

    def show_page(
        self, rows: QuerySet | Sequence[Any], load: Callable[[Any], object] = lambda page: page
    ) -> Response:
        page = load(self.paginate_queryset(cast(QuerySet, rows)))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)
