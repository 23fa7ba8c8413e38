"""The days, months and years that sentences speak of."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

import numpy as np

from incidentweave.storylines.corpus import Corpus
from incidentweave.text.dates import MONTHS, WEEKDAYS, Period, time_stamps

_CUES = {*WEEKDAYS, *MONTHS, "yesterday", "today", "tonight", "tomorrow", "overnight"} - {"may"}
_SHORT_MONTHS = {*(month[:3] for month in MONTHS), "sept"}
_NUMBERS = {
    f"{day:{width}}{ending}"
    for day in range(1, 32)
    for width in ("", "02")
    for ending in ("", "st", "nd", "rd", "th")
}
_YEARS = {str(year) for year in range(1900, 2100)}
_PAIRS_OF_CUES = [
    ({"last", "this"}, {"night", "morning", "afternoon", "evening"}),
    ({"day", "days"}, {"ago"}),
    (_SHORT_MONTHS | _YEARS, _NUMBERS),
    (_NUMBERS | {"of", "in", "last"}, _SHORT_MONTHS),
]
_DIGIT = re.compile(r"\d")
_YEAR = re.compile(r"\d{4}")
# With no year given, "31 May" or "Friday" may as well be the next one as the last.
_HALF_A_YEAR = 183
_AHEAD = re.compile(r"\b(?:will|next|upcoming|(?:is|are) (?:due|expected|set|scheduled) to)\b")
# What can stand before the day that a sentence is about, and not one that it only refers to.
_WHEN = re.compile(r"(?:^|\b(?:on|late|early) )(?:\w+day,? )?$")
_BEFORE_CUE, _AFTER_CUE = 80, 24  # characters that bear on how a date is read


class Mentions(NamedTuple):
    """The arrays have an entry for each mention of a single day."""

    sentence: np.ndarray
    day: np.ndarray
    is_written_out: np.ndarray  # "20 April", and not "on Tuesday"
    is_label: np.ndarray  # it heads a line of a chronology
    is_aside: np.ndarray  # "since 20 April", or "the 20 April blast"
    recalled: dict[Period, list[int]]  # the sentences that look back to each longer period


def find_mentions(corpus: Corpus) -> Mentions:
    found: dict[tuple[int, int], tuple[bool, bool, bool]] = {}
    recalled = defaultdict(list)
    texts = [(sentence, text, False) for sentence, text in _around_cues(corpus)]
    for sentence, text, is_label in [*texts, *((s, t, True) for s, t in corpus.labels.items())]:
        published = date.fromordinal(corpus.day[sentence])
        for words, period in time_stamps(text, published):
            if period is None:
                continue
            lag = (published - period.end).days
            if period.days > 1:
                if lag > 0:
                    recalled[period].append(sentence)
                continue
            is_doubtful = lag > _HALF_A_YEAR or (lag > 1 and _AHEAD.search(corpus.texts[sentence]))
            if is_label or not is_doubtful or _YEAR.search(words):
                is_written_out = bool(_DIGIT.search(words)) and not words.endswith("ago")
                is_aside = lag > 1 and not is_label and _is_aside(words, text, is_written_out)
                found[sentence, period.start.toordinal()] = is_written_out, is_label, is_aside
    rows = np.array([(*key, *found[key]) for key in sorted(found)], dtype=np.int64).reshape(-1, 5)
    flags = rows[:, 2:] > 0
    return Mentions(rows[:, 0], rows[:, 1], flags[:, 0], flags[:, 1], flags[:, 2], recalled)


def _is_aside(words: str, text: str, is_written_out: bool) -> bool:
    before, _, after = text.partition(words)
    return after.startswith(("'s", "\u2019s")) or (is_written_out and not _WHEN.search(before))


def _around_cues(corpus: Corpus) -> Iterator[tuple[int, str]]:
    """The stretches that may hold a date, in lower case. Reading all takes six times as long."""
    is_cue = corpus.tokens_among(_CUES)
    for first, second in _PAIRS_OF_CUES:
        is_cue[:-1] |= corpus.tokens_among(first)[:-1] & corpus.tokens_among(second)[1:]
    # Within a story of some months, a bare year tells nothing.
    if corpus.days[-1] - corpus.days[0] > 2 * _HALF_A_YEAR:
        is_cue |= corpus.tokens_among(_YEARS)
    cues = defaultdict(list)
    sentences, words = corpus.sentence_of_token[is_cue], corpus.tokens.word_ids[is_cue]
    for sentence, word in zip(sentences.tolist(), words.tolist(), strict=True):
        cues[sentence].append(corpus.tokens.words[word])
    for sentence, own in cues.items():
        text = corpus.texts[sentence].lower()
        start = text.rfind(" ", 0, max(0, text.find(own[0]) - _BEFORE_CUE)) + 1
        stop = text.find(" ", text.rfind(own[-1]) + _AFTER_CUE)
        yield sentence, text[start:stop] if stop > 0 else text[start:]
