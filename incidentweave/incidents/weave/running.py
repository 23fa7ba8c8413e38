"""Running stories, such as a war, in which much the same words report new violence day after day.

No corpus here labels one, so they are found, and then cut by day and place, by rule.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from incidentweave.incidents.average_link import groups_of, in_order_of_appearance
from incidentweave.incidents.pairs import Pairs, dot_products
from incidentweave.incidents.weave.reading import Reading
from incidentweave.text.actions import VIOLENT
from incidentweave.text.dates import days_apart
from incidentweave.text.facts import Facts

_MAIN_PLACES = 3
_OUTBREAKS = 4
_DAYS_BETWEEN_OUTBREAKS = 2
_FRESH_DAYS = 2
_LOCAL_CRIME = 0.5
_PLACE_REACH = 3
_RUNNING_TOLL = re.compile(
    r"(?:\d,\d{3}|[Tt]housands|[Hh]undreds)\b[^.;]{0,60}\b(?:ha[ds]|have) (?:\w+ )?(?:killed|died)"
    r"|\b(?:ha[ds]|have) killed [^.;]{0,20}(?:\d,\d{3}|thousands|hundreds)"
)
# What each difference takes off the logit of two passages being one incident.
_OTHER_DAY, _OTHER_PLACE, _TOLL_AND_NEWS = 2, 3, 2


def in_running_story(reading: Reading) -> np.ndarray:
    """For each passage: is it world news from a place with many days of fresh violence?"""
    facts, published, setting = reading.facts, reading.published, reading.setting
    articles = [
        rows.tolist()
        for rows in groups_of(in_order_of_appearance(reading.article))
        if np.isfinite(published[rows[0]])
    ]
    places = [_main_places([facts[row] for row in rows]) for rows in articles]
    outbreaks: dict[str, list[float]] = defaultdict(list)
    for rows, names in zip(articles, places, strict=True):
        day = published[rows[0]]
        if setting[rows[0]] < _LOCAL_CRIME and any(_is_fresh(facts[row], day) for row in rows):
            for name in names:
                if not outbreaks[name] or day - outbreaks[name][-1] >= _DAYS_BETWEEN_OUTBREAKS:
                    outbreaks[name].append(day)
    runs = [any(len(outbreaks[name]) >= _OUTBREAKS for name in names) for names in places]
    # In a collection about a war, the few articles from elsewhere are read in the same way.
    mostly = 2 * sum(runs) > sum(map(bool, places))
    is_running = np.zeros(len(facts), dtype=bool)
    for rows, found in zip(articles, runs, strict=True):
        is_running[rows] = mostly or (found and setting[rows[0]] < _LOCAL_CRIME)
    return is_running


class Differences:
    """In a running story, the same words on another day or in another town are other news."""

    def __init__(self, reading: Reading) -> None:
        self.is_running = in_running_story(reading)
        self._when = reading.when
        has_place = np.diff(reading.places.indptr) > 0
        self._places = reading.places[reading.nearest_with(has_place, _PLACE_REACH)]
        self._has_place = np.diff(self._places.indptr) > 0
        self._is_toll = np.array([bool(_RUNNING_TOLL.search(p.text)) for p in reading.passages])

    def penalty(self, pairs: Pairs) -> np.ndarray:
        first, second = pairs
        days = np.nan_to_num(days_apart(self._when[first], self._when[second]))
        both_placed = self._has_place[first] & self._has_place[second]
        return self.is_running[first] * (
            _OTHER_DAY * days.clip(max=2) / 2
            + _OTHER_PLACE * (both_placed & (dot_products(self._places, pairs) == 0))
            + _TOLL_AND_NEWS * (self._is_toll[first] != self._is_toll[second])
        )


def _main_places(facts: Sequence[Facts]) -> list[str]:
    counts = Counter(name for each in facts for name in each.places)
    return [name for name, _ in counts.most_common(_MAIN_PLACES)]


def _is_fresh(facts: Facts, published: float) -> bool:
    when = facts.when
    is_recent = when is not None and 0 <= published - when.start.toordinal() <= _FRESH_DAYS
    return is_recent and not VIOLENT.isdisjoint(facts.actions)
