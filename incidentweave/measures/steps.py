"""The three steps of annotation, as items that coders can agree or disagree on.

Coders have different incidents, so steps 2 and 3 are compared on pairs of passages. Their cost is
the square of the passages that two coders or more have grouped.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import scipy  # It loads a submodule on first use, which spares the site's start.
from msgspec import Struct

from incidentweave.errors import InputError
from incidentweave.measures.tallies import MISSING, Tally, empty_tally, resampled, tally_items
from incidentweave.opinions import YES, Opinion, bundles, verdicts

MAX_GROUPED_PASSAGES = 20_000
MAX_GROUPING_CODERS = 24  # two bits each, of a 64-bit key
_MAX_UNITS = 400  # More documents than this are resampled in sets.
_ROWS_AT_ONCE = 200


class Disagreement(Struct, frozen=True):
    """Every passage of `first`, or every pair of one of those and one of `second`."""

    first: np.ndarray
    second: np.ndarray
    labels: list[int]  # each coder's

    @property
    def items(self) -> int:
        return len(self.first) * max(1, len(self.second))


def tally_step(step: int, opinions: Sequence[Opinion], documents: np.ndarray, seed: int) -> Tally:
    """`documents` numbers each passage's article. Passages are in the order of the news stream."""
    answers = np.column_stack([each.answers for each in opinions])
    if step == 1:
        return tally_items(answers, seed)
    marked = int((answers == YES).any(axis=1).sum())
    total, rows = marked * (marked - 1) // 2, _grouped_twice(opinions)
    if len(rows) < 2:
        return empty_tally(len(opinions), total)
    units = np.unique(documents[rows], return_inverse=True)[1] % _MAX_UNITS
    weights = resampled(np.ones(units.max() + 1, dtype=int), seed)
    if units.max() == 0:
        weights[1:] = 0  # One article cannot show how articles vary, so it gives no interval.
    patterns, counts = [], []
    for code, between in _count_pairs(step, opinions, rows, units).items():
        pattern = [(code >> 2 * coder & 3) + MISSING for coder in range(len(opinions))]
        if sum(label != MISSING for label in pattern) >= 2:
            # An article that is drawn twice holds its own pairs twice, not four times.
            across = ((weights @ between) * weights).sum(axis=1)
            counts.append(across - (weights**2 - weights) @ between.diagonal())
            patterns.append(pattern)
    if not patterns:
        return empty_tally(len(opinions), total)
    return Tally(np.array(patterns), np.column_stack(counts), total)


def disagreements(step: int, opinions: Sequence[Opinion]) -> list[Disagreement]:
    """Those that hold the most items come first."""
    if step == 1:
        answers = np.stack([each.answers for each in opinions])
        rows, nobody = np.flatnonzero(_differ(answers)), np.empty(0, dtype=int)
        return [Disagreement(np.array([row]), nobody, answers[:, row].tolist()) for row in rows]
    groups = bundles(opinions, _grouped_twice(opinions))
    heads, found = np.array([group[0] for group in groups]), []
    for number, group in enumerate(groups):
        labels = np.vstack([verdicts(each, step, group[:1], heads[number:]) for each in opinions])
        found += [
            Disagreement(group, groups[number + gap], labels[:, gap].tolist())
            for gap in np.flatnonzero(_differ(labels))
        ]
    return sorted(found, key=lambda each: -each.items)


def _differ(labels: np.ndarray) -> np.ndarray:
    return ((labels != MISSING) & (labels != labels.max(axis=0))).any(axis=0)


def _grouped_twice(opinions: Sequence[Opinion]) -> np.ndarray:
    rows = np.flatnonzero(np.sum([each.homes != MISSING for each in opinions], axis=0) >= 2)
    if len(rows) > MAX_GROUPED_PASSAGES or (len(rows) and len(opinions) > MAX_GROUPING_CODERS):
        raise InputError(
            f"steps 2 and 3 can be compared for up to {MAX_GROUPED_PASSAGES:,} grouped passages "
            f"and {MAX_GROUPING_CODERS} coders in a collection"
        )
    return rows


def _count_pairs(
    step: int, opinions: Sequence[Opinion], rows: np.ndarray, units: np.ndarray
) -> dict[int, "scipy.sparse.csr_array"]:
    """For each pattern, how many (earlier, later) passages have it, by their two units."""
    size = units.max() + 1
    cells = defaultdict(list)
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        own, later = slice(start, start + _ROWS_AT_ONCE), slice(start, None)
        codes = sum(
            (verdicts(opinion, step, rows[own], rows[later]).astype(int) - MISSING) << 2 * coder
            for coder, opinion in enumerate(opinions)
        )
        is_pair = rows[own, None] < rows[later]
        found, pattern = np.unique(np.asarray(codes)[is_pair], return_inverse=True)
        places = (units[own, None] * size + units[later])[is_pair]
        keys, counts = np.unique(pattern * size**2 + places, return_counts=True)
        ends = np.searchsorted(keys, np.arange(1, len(found)) * size**2)
        parts = np.split(np.stack([counts, keys % size**2]), ends, axis=1)
        for code, part in zip(found.tolist(), parts, strict=False):
            cells[code].append(part)
    joined = {code: np.hstack(parts) for code, parts in cells.items()}
    return {
        code: scipy.sparse.csr_array((counts, np.divmod(places, size)), (size, size))
        for code, (counts, places) in joined.items()
    }
