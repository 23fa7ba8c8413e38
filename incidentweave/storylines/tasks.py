"""Each reference timeline sets a task: to write one like it, over the same span."""

from collections.abc import Iterator
from datetime import date

from msgspec import Struct

from incidentweave.collection import Collection
from incidentweave.storyline import Storyline
from incidentweave.storylines.limits import Budget, Span


class Task(Struct, frozen=True):
    collection: Collection
    reference: Storyline
    span: Span

    @property
    def in_dates(self) -> Budget:
        """The field's protocol: as many dates, each with the mean number of sentences."""
        dates = len(self.reference.by_date())
        return Budget(dates=dates, per_date=round(len(self.reference.sentences()) / dates))

    @property
    def in_words(self) -> Budget:
        """Huang and Huang's: as many words."""
        return Budget(words=self.reference.word_count())


def tasks_of(collection: Collection, margin: int = 0) -> Iterator[Task]:
    """`margin` is the days by which a span reaches past each end of its reference."""
    for reference in collection.timelines:
        if reference.word_count():
            first = min(reference.by_date()).toordinal() - margin
            last = max(entry.end or entry.date for entry in reference.entries).toordinal() + margin
            ends = max(first, 1), min(last, date.max.toordinal())
            yield Task(collection, reference, Span(*map(date.fromordinal, ends)))
