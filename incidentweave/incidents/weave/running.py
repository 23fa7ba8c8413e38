"""Running stories, such as a war, in which much the same words report new violence day after day.

No corpus here labels one, so they are found by rule.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from incidentweave.matrices import Labels, groups_of, in_order_of_appearance
from incidentweave.text.actions import VIOLENT
from incidentweave.text.facts import Facts

_MAIN_PLACES = 3
_VIOLENT_DAYS = 4
_FRESH_DAYS = 2
_LOCAL_CRIME = 0.5


def in_running_story(
    facts: Sequence[Facts], article: Labels, published: np.ndarray, setting: np.ndarray
) -> np.ndarray:
    """For each passage: is it world news from a place with many days of fresh violence?"""
    articles = [
        rows.tolist()
        for rows in groups_of(in_order_of_appearance(article))
        if np.isfinite(published[rows[0]])
    ]
    places = [_main_places([facts[row] for row in rows]) for rows in articles]
    violent_days: dict[str, set[int]] = defaultdict(set)
    for rows, names in zip(articles, places, strict=True):
        if setting[rows[0]] < _LOCAL_CRIME:
            days = {day for row in rows if (day := _fresh_day(facts[row], published[row]))}
            for name in names:
                violent_days[name] |= days
    runs = [any(len(violent_days[name]) >= _VIOLENT_DAYS for name in names) for names in places]
    # In a collection about a war, the few articles from elsewhere are read in the same way.
    mostly = 2 * sum(runs) > sum(map(bool, places))
    is_running = np.zeros(len(facts), dtype=bool)
    for rows, found in zip(articles, runs, strict=True):
        is_running[rows] = mostly or (found and setting[rows[0]] < _LOCAL_CRIME)
    return is_running


def _main_places(facts: Sequence[Facts]) -> list[str]:
    counts = Counter(name for each in facts for name in each.places)
    return [name for name, _ in counts.most_common(_MAIN_PLACES)]


def _fresh_day(facts: Facts, published: float) -> int | None:
    """The day of the violence that a passage reports, if it has only just happened."""
    if facts.when is None or VIOLENT.isdisjoint(facts.actions):
        return None
    day = facts.when.start.toordinal()
    return day if 0 <= published - day <= _FRESH_DAYS else None
