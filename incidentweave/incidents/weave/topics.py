"""Topics: groups of reports on one happening and what followed from it."""

import heapq

import numpy as np
from scipy import sparse

from incidentweave.incidents.days import days_apart
from incidentweave.incidents.pairs import Pairs, dot_products, similar_pairs
from incidentweave.incidents.weave.reading import Reading, gap_features
from incidentweave.incidents.weave.scorer import Scorer
from incidentweave.matrices import Labels, in_order_of_appearance, membership
from incidentweave.progress import Progress, silent
from incidentweave.text.weights import count_items, to_unit_length

MAX_TOPIC_PASSAGES = 600  # Incidents cost the square of this.
_MAX_REPORT_PASSAGES = 150
_CANDIDATES = 25
_SAME_TIME_DAYS = 2
_WINDOW_DAYS = 6


class Reports:
    """The units that topics are made of. Each is the on-subject part of one article, or in a
    running story, what the article says of one time."""

    def __init__(self, reading: Reading) -> None:
        rank = np.arange(len(reading)) - np.searchsorted(reading.article, reading.article)
        is_news = days_apart(reading.when, reading.published[:, None]) <= _SAME_TIME_DAYS
        is_news &= np.ptp(reading.when, axis=1) <= _SAME_TIME_DAYS
        is_running = reading.is_running
        is_other_time = is_running & ~is_news
        times = np.where(is_other_time[:, None], reading.when, 0).astype(np.intp)
        keys = np.column_stack([reading.article, rank // _MAX_REPORT_PASSAGES, times])
        self.of_passage = in_order_of_appearance(np.unique(keys, axis=0, return_inverse=True)[1])
        members = membership(self.of_passage)
        first_rows = members.indices[members.indptr[:-1]]
        self.sizes = members.sum(axis=1)
        self._is_running = is_running[first_rows]
        self._when = np.where(is_other_time[:, None], reading.when, reading.published[:, None])[
            first_rows
        ]
        own = members @ reading.counts
        whole = (
            reading.article_counts[reading.article[first_rows]] * ~is_other_time[first_rows, None]
        )
        self._views = [
            reading.vectors(own + whole),
            reading.vectors(own),
            reading.vectors(own + whole, reading.is_name),
            reading.vectors(own, reading.is_name),
            reading.vectors(own + whole, reading.is_number),
            reading.vectors(own + whole, ~reading.is_name),
            to_unit_length(members @ reading.places),
            to_unit_length(members @ sparse.csr_array(reading.actions)),
        ]
        exact_days = count_items(
            [start] if end == start else [] for start, end in reading.stated.tolist()
        )
        self._views.append(to_unit_length(members @ exact_days))
        self._published = reading.published[first_rows]

    def candidates(self, progress: Progress = silent) -> Pairs:
        """In a running story, only reports of about the same time."""
        cells = self._views[0].tocoo()
        start, end = np.nan_to_num(self._when).astype(np.intp).T
        is_long = end - start > _SAME_TIME_DAYS
        # Terms are counted apart in each of two staggered sets of windows, so that any two close
        # days share a window. A long period is a window of its own.
        windows = [
            np.column_stack(
                [
                    np.where(is_long, start, (start + shift) // _WINDOW_DAYS),
                    end * is_long,
                    0 * start + shift,
                ]
            )
            * self._is_running[:, None]
            for shift in (0, _WINDOW_DAYS // 2)
        ]
        numbers = np.unique(np.vstack(windows), axis=0, return_inverse=True)[1].reshape(2, -1)
        keys = (numbers[:, cells.row] * cells.shape[1] + cells.col).ravel()
        columns = np.unique(keys, return_inverse=True)[1]
        shape = cells.shape[0], columns.max(initial=0) + 1
        timed = sparse.csr_array((np.tile(cells.data, 2), (np.tile(cells.row, 2), columns)), shape)
        (first, second), _ = similar_pairs(to_unit_length(timed), 0.01, _CANDIDATES, progress)
        is_apart = days_apart(self._when[first], self._when[second]) > _SAME_TIME_DAYS
        kept = ~(is_apart & self._is_running[first])
        return first[kept], second[kept]

    def features(self, pairs: Pairs) -> np.ndarray:
        first, second = pairs
        gap = np.abs(self._published[first] - self._published[second])
        sizes = np.log(self.sizes)
        return np.column_stack(
            [
                *(np.sqrt(dot_products(view, pairs)) for view in self._views),
                *gap_features(gap),
                np.minimum(sizes[first], sizes[second]).clip(max=2.5),
            ]
        )


def find_topics(reading: Reading, scorer: Scorer, threshold: float, progress: Progress) -> Labels:
    """Each passage's topic."""
    reports = Reports(reading)
    pairs = reports.candidates(progress)
    chances = scorer.probabilities(reports.features(pairs))
    return _merge(reports.sizes, pairs, chances, threshold)[reports.of_passage]


def _merge(sizes: np.ndarray, pairs: Pairs, chances: np.ndarray, threshold: float) -> Labels:
    """Average link on a sparse graph.

    A report is only compared with its likeliest predecessors, so an average counts the pairs that
    were left out as unlikely, but only up to the number that could have been compared.
    """
    totals: list[dict[int, float]] = [{} for _ in sizes]
    queue = []
    for one, other, chance in zip(*(each.tolist() for each in (*pairs, chances)), strict=True):
        totals[one][other] = totals[other][one] = chance
        if chance > threshold:
            queue.append((-chance, one, other))
    heapq.heapify(queue)
    members = [[report] for report in range(len(sizes))]
    passages = sizes.tolist()

    def average(one: int, other: int) -> float:
        fewer, more = sorted((len(members[one]), len(members[other])))
        return totals[one][other] / (fewer * min(more, _CANDIDATES))

    while queue:
        queued, one, other = heapq.heappop(queue)
        if other not in totals[one] or passages[one] + passages[other] > MAX_TOPIC_PASSAGES:
            continue
        if -queued != average(one, other):
            continue
        del totals[one][other], totals[other][one]
        for neighbour, total in totals[other].items():
            del totals[neighbour][other]
            totals[one][neighbour] = totals[neighbour][one] = totals[one].get(neighbour, 0) + total
        members[one] += members[other]
        passages[one] += passages[other]
        members[other], totals[other] = [], {}
        for neighbour in totals[one]:
            if (chance := average(one, neighbour)) > threshold:
                heapq.heappush(queue, (-chance, min(one, neighbour), max(one, neighbour)))
    labels = np.empty(len(sizes), dtype=np.intp)
    for label, reports in enumerate(members):
        labels[reports] = label
    return in_order_of_appearance(labels)
