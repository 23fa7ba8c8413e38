"""Agreement between coders on nominal labels. A missing label is never a different label."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from msgspec import Struct

# One coder's label for each item that they rated.
Ratings = Mapping[Any, Hashable]


class Kappa(Struct, frozen=True):
    """`kappa` is None when no item counts, or when all ratings are alike so that chance is 1."""

    items: int
    kappa: float | None = None
    observed: float | None = None
    expected: float | None = None


def cohen_kappa(first: Ratings, second: Ratings) -> Kappa:
    """Cohen (1960). Observed and expected agreement both use the items that both coders rated."""
    items = first.keys() & second.keys()
    if not items:
        return Kappa(items=0)
    first_totals = Counter(first[item] for item in items)
    second_totals = Counter(second[item] for item in items)
    alike = sum(first[item] == second[item] for item in items)
    by_chance = sum(total * second_totals[label] for label, total in first_totals.items())
    return _kappa(len(items), Fraction(alike, len(items)), Fraction(by_chance, len(items) ** 2))


def fleiss_kappa(coders: Sequence[Ratings]) -> Kappa:
    """Fleiss (1971), on the items with two ratings or more, however many each has.

    Observed agreement is the mean over those items, and chance comes from their pooled ratings.
    """
    by_item: dict[Hashable, list[Hashable]] = defaultdict(list)
    for ratings in coders:
        for item, label in ratings.items():
            by_item[item].append(label)
    patterns = Counter(tuple(labels) for labels in by_item.values() if len(labels) >= 2)
    if not patterns:
        return Kappa(items=0)
    pooled: Counter[Hashable] = Counter()
    agreement = Fraction()
    for labels, items in patterns.items():
        tally = Counter(labels)
        agreeing_pairs = sum(votes * (votes - 1) for votes in tally.values())
        agreement += items * Fraction(agreeing_pairs, len(labels) * (len(labels) - 1))
        pooled.update({label: items * votes for label, votes in tally.items()})
    expected = Fraction(sum(votes**2 for votes in pooled.values()), pooled.total() ** 2)
    return _kappa(patterns.total(), agreement / patterns.total(), expected)


def _kappa(items: int, observed: Fraction, expected: Fraction) -> Kappa:
    kappa = None if expected == 1 else float((observed - expected) / (1 - expected))
    return Kappa(items=items, kappa=kappa, observed=float(observed), expected=float(expected))
