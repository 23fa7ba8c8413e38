"""What the user asks of a storyline: its span and its length."""

import math
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from incidentweave.errors import InputError

_USUAL_PER_DATE = 2


class Span(Struct, frozen=True):
    """It limits both the articles read and the dates written. Each end is included."""

    start: date | None = None
    end: date | None = None

    def __post_init__(self) -> None:
        if self.start and self.end and self.end < self.start:
            raise InputError(f"the span ends on {self.end}, before it starts on {self.start}")

    def __contains__(self, day: date) -> bool:
        return (self.start or day) <= day <= (self.end or day)


class Budget(Struct, frozen=True):
    """Each is a most, and None is no limit."""

    dates: int | None = None
    per_date: int | None = None
    words: int | None = None

    def __post_init__(self) -> None:
        for name in self.__struct_fields__:
            if (value := getattr(self, name)) is not None and value < 1:
                raise InputError(f"{name.replace('_', ' ')} must be 1 or more, not {value}")

    @property
    def counts_dates(self) -> bool:
        return bool(self.dates or self.per_date)

    def completed(self, news_days: int) -> "Budget":
        """With a sensible length where none is set: a few minutes' reading at most."""
        if self.words:
            return self
        if self.dates:
            return replace(self, per_date=self.per_date or _USUAL_PER_DATE)
        return replace(self, words=min(1000, max(150, 50 * round(1.3 * math.sqrt(news_days)))))

    def times(self, factor: int) -> "Budget":
        dates, words = (value and value * factor for value in (self.dates, self.words))
        return replace(self, dates=dates, words=words)
