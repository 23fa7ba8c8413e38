"""The aspects of a corpus, each with its words, its curve and its bursts."""

from collections import Counter
from datetime import date
from itertools import islice

import numpy as np
from msgspec import Struct

from incidentweave.progress import Progress
from incidentweave.storyline import Aspect, Scope
from incidentweave.storylines.bursts import burst_periods
from incidentweave.storylines.corpus import Corpus
from incidentweave.storylines.mea import Chain, as_text, count_cells
from incidentweave.storylines.parameters import MeaParameters
from incidentweave.text.dates import MONTHS, WEEKDAYS

_WORDS = 6
_OF_TIME = {*MONTHS, *WEEKDAYS, "pm", "et", "gmt"}


class Aspects(Struct, frozen=True):
    sequence: list[Aspect]  # in order of their first bursts
    of_sentence: np.ndarray  # a place in the sequence


def find_aspects(corpus: Corpus, shape: MeaParameters, seed: int, progress: Progress) -> Aspects:
    text, terms = as_text(corpus.counts, corpus.day_number)
    chain = Chain(text, shape, seed)
    chain.run(progress)
    used, of_sentence = np.unique(chain.choices.aspect, return_inverse=True)
    by_day = count_cells((len(used), len(corpus.days)), of_sentence, corpus.day_number)
    sizes, coverage = by_day.sum(axis=1), by_day.sum(axis=0) / len(corpus)
    curves = by_day / sizes[:, None]
    bursts = [burst_periods(corpus.days, curve, coverage) for curve in curves]
    order = sorted(range(len(used)), key=lambda each: (bursts[each][0].date, -sizes[each]))
    days = [date.fromordinal(day) for day in corpus.days]
    numbers: Counter[Scope] = Counter()
    sequence = []
    for each in order:
        scope: Scope = "global" if used[each] < shape.global_aspects else "local"
        numbers[scope] += 1
        telling = _telling_words(corpus, terms, chain.counts.term_aspect[: len(terms), used[each]])
        sequence.append(
            Aspect(
                id=f"{scope[0].upper()}{numbers[scope]}",
                scope=scope,
                words=telling,
                sentences=int(sizes[each]),
                curve={
                    day: round(p, 5)
                    for day, p in zip(days, curves[each].tolist(), strict=True)
                    if p
                },
                bursts=tuple(bursts[each]),
            )
        )
    return Aspects(sequence, np.argsort(order)[of_sentence])


def _telling_words(corpus: Corpus, terms: np.ndarray, uses: np.ndarray) -> tuple[str, ...]:
    """Those that the aspect uses often, and that the rest of the corpus does not."""
    weights = uses * np.log((len(corpus) + 1) / corpus.frequency[terms])
    best = terms[np.argsort(-weights, kind="stable")[: np.count_nonzero(uses)]]
    words = (corpus.usual_words[term] for term in best)
    return tuple(islice((w for w in words if not w[0].isdigit() and w not in _OF_TIME), _WORDS))
