"""What every API route has in common: paging, and the shape of errors."""

from typing import Any

from django.http import Http404
from rest_framework.exceptions import NotFound, ParseError
from rest_framework.pagination import PageNumberPagination
from rest_framework.response import Response
from rest_framework.views import exception_handler

from incidentweave.errors import InputError


class Paging(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 500


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, InputError):
        error = ParseError(str(error))
    elif isinstance(error, Http404):
        error = NotFound()  # Django's own message would tell an outsider what exists.
    return exception_handler(error, context)
