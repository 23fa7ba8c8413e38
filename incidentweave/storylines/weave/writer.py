"""Days in order of their scores, and for each the sentences that add most to what is said of it."""

import heapq
from collections.abc import Iterator

import numpy as np

from incidentweave.matrices import row_numbers
from incidentweave.progress import Progress
from incidentweave.storylines.corpus import Corpus
from incidentweave.storylines.parameters import Parameters
from incidentweave.storylines.selection import Selection, Writer
from incidentweave.storylines.weave.evidence import Evidence
from incidentweave.storylines.weave.model import Model, model_for

# A day's next sentence takes its turn this many times further down the ranking of days. So in a
# storyline of twenty days, the first five or so have two sentences.
_STEP = np.log(3.5)
# A sentence that names a day in passing shares its words, but tells a reader of something later.
_IN_PASSING = 0.6


class Weave(Writer):
    """Time and memory grow in line with the text."""

    def __init__(
        self,
        corpus: Corpus,
        parameters: Parameters,
        seed: int,
        progress: Progress,
        model: Model | None = None,
    ) -> None:
        progress(0, "Weighing dates and sentences")
        model = model or model_for(corpus.articles)
        evidence = Evidence(corpus)
        forecast = evidence.forecast(model.terms, model.pairs)
        self.order = np.argsort(corpus.position, kind="stable")
        self._calendar, self._cells = evidence.calendar, evidence.terms.of_candidates
        self._best_days = np.argsort(-evidence.days @ model.days, kind="stable")
        self._chances, self._costs = forecast.term_chances, evidence.costs
        self._worth = forecast.worth + forecast.features @ model.sentences
        self._worth[self._calendar.of_candidates(self._calendar.mentions.is_aside)] *= _IN_PASSING

    def fill(self, selection: Selection) -> None:
        days = self._calendar.days[self._best_days].tolist()
        queue = [
            (np.log(rank) + _STEP * selection.on_day[day], day, self._take(number, selection))
            for rank, (day, number) in enumerate(zip(days, self._best_days, strict=True), 2)
        ]
        heapq.heapify(queue)
        while queue and not selection.is_full:
            place, day, taker = heapq.heappop(queue)
            if selection.has_room_on(day) and next(taker, None) is not None:
                heapq.heappush(queue, (place + _STEP, day, taker))
        if selection.is_short:
            super().fill(selection)

    def _take(self, number: int, selection: Selection) -> Iterator[int]:
        """At each turn, add one of a day's sentences or pass, and yield how many were added."""
        own = slice(*self._calendar.starts[number : number + 2])
        day, sentences = int(self._calendar.days[number]), self._calendar.sentence[own]
        cells = self._cells[own]
        chances, wholes = self._chances[cells.indices], cells @ self._chances + 1e-9
        rows = row_numbers(cells)
        is_said = np.isin(sentences, [pick.sentence for pick in selection.picks if pick.day == day])
        is_open = ~is_said
        while is_open.any():
            is_old = np.isin(cells.indices, cells.indices[is_said[rows]])
            old_share = np.bincount(rows, chances * is_old, len(sentences)) / wholes
            gains = self._worth[own] - old_share * abs(self._worth[own]) - self._costs[own]
            # Where nothing earns its length, the shortest would win, and say least.
            gains = np.where(gains > 0, gains, gains / (self._costs[own] + 1e-9))
            if is_said.any() and gains[is_open].max() < 0:
                yield 0  # what is left is weak, and can wait
            for best in np.flatnonzero(is_open)[np.argsort(-gains[is_open], kind="stable")]:
                is_open[best] = False
                if selection.offer(int(sentences[best]), day):
                    is_said[best] = True
                    yield 1
                    break
