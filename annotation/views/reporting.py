from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest
from django.utils.text import capfirst

from incidentweave.errors import InputError


@contextmanager
def errors_as_messages(request: HttpRequest) -> Iterator[None]:
    """Show a refusal at the top of the next page."""
    try:
        yield
    except InputError as error:
        messages.error(request, f"{capfirst(str(error))}.")
