from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest
from django.utils.text import capfirst

from incidentweave.errors import InputError


@contextmanager
def errors_as_messages(request: HttpRequest) -> Iterator[None]:
    """Show a refusal at the top of the next page."""
    try:
        yield
    except InputError as error:
        messages.error(request, _as_sentence(error))


@contextmanager
def errors_on(form: BaseForm) -> Iterator[None]:
    """Show a refusal at the top of the form, which keeps what was typed."""
    try:
        yield
    except InputError as error:
        form.add_error(None, _as_sentence(error))


def _as_sentence(error: InputError) -> str:
    return f"{capfirst(str(error))}".removesuffix(".") + "."
