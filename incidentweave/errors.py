from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """A fault in what the user gave us. Its message is one line, fit to show as it is."""


@contextmanager
def located_in(place: object) -> Iterator[None]:
    """Start the message of any InputError with where it arose, such as a file name."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
