"""Chosen sentences as dated entries."""

from collections import defaultdict
from datetime import date

from incidentweave.storyline import RankedEntry
from incidentweave.storylines.selection import Selection, Writer

_NO_ASPECT = -1


def entries_of(selection: Selection, writer: Writer) -> tuple[RankedEntry, ...]:
    """In order of date. An aspect's sentences from one of its bursts share an entry for that burst.

    Where the budget counts dates, each entry is one day, so that the count holds.
    """
    corpus, aspects = selection.corpus, writer.aspects
    groups = defaultdict(list)
    for rank, (sentence, ordinal) in enumerate(selection.picks, 1):
        first = last = date.fromordinal(ordinal)
        place = int(aspects.of_sentence[sentence]) if aspects else _NO_ASPECT
        if aspects and not selection.budget.counts_dates:
            bursts = ((each.date, each.end) for each in aspects.sequence[place].bursts)
            first, last = next(((a, b) for a, b in bursts if a <= first <= b), (first, last))
        groups[first, last, place].append((ordinal, rank, sentence))
    entries = []
    for (first, last, place), picks in sorted(groups.items()):
        _, ranks, sentences = zip(*sorted(picks), strict=True)
        aspect = aspects and aspects.sequence[place]
        entries.append(
            RankedEntry(
                date=first,
                end=last if last > first else None,
                text=tuple(corpus.texts[each] for each in sentences),
                passages=tuple(map(corpus.reference, sentences)),
                ranks=ranks,
                aspect=aspect.id if aspect else None,
                scope=aspect.scope if aspect else None,
            )
        )
    return tuple(entries)
