"""In a running story, the same words on another day or in another town are other news."""

import re

import numpy as np

from incidentweave.incidents.days import days_apart
from incidentweave.incidents.pairs import Pairs, dot_products
from incidentweave.incidents.weave.reading import Reading

_PLACE_REACH = 3
_RUNNING_TOLL = re.compile(
    r"(?:\d,\d{3}|[Tt]housands|[Hh]undreds)\b[^.;]{0,60}\b(?:ha[ds]|have) (?:\w+ )?(?:killed|died)"
    r"|\b(?:ha[ds]|have) killed [^.;]{0,20}(?:\d,\d{3}|thousands|hundreds)"
)
# What each difference takes off the logit of two passages being one incident.
_OTHER_DAY = _OTHER_PLACE = _TOLL_AND_NEWS = _FAR_APART = 2
_ONE_STORY_PASSAGES = 30  # A longer page is a chronology, a live blog or a thread of comments.
# What is added for going on from a passage just before, and for each unit of cosine.
_GOES_ON, _PER_LIKENESS = 2, 2
_GOES_ON_REACH = 3


class Differences:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        has_place = np.diff(reading.places.indptr) > 0
        self._places = reading.places[reading.nearest_with(has_place, _PLACE_REACH)]
        self._has_place = np.diff(self._places.indptr) > 0
        self._is_toll = np.array([bool(_RUNNING_TOLL.search(p.text)) for p in reading.passages])
        self._sets_a_scene = has_place | np.isfinite(reading.stated[:, 0])

    def penalty(self, pairs: Pairs) -> np.ndarray:
        """A passage that names no new time or place goes on with the one before, and gains."""
        reading, (first, second) = self.reading, pairs
        days = np.nan_to_num(days_apart(reading.when[first], reading.when[second]))
        both_placed = self._has_place[first] & self._has_place[second]
        same_article = reading.article[first] == reading.article[second]
        distance = reading.position[second] - reading.position[first]
        goes_on = same_article & (distance <= _GOES_ON_REACH) & ~self._sets_a_scene[second]
        return reading.is_running[first] * (
            _OTHER_DAY * days.clip(max=2) / 2
            + _OTHER_PLACE * (both_placed & (dot_products(self._places, pairs) == 0))
            + _TOLL_AND_NEWS * (self._is_toll[first] != self._is_toll[second])
            + _FAR_APART * (same_article & (distance > _ONE_STORY_PASSAGES))
            - _GOES_ON * goes_on
            - _PER_LIKENESS * dot_products(reading.terms, pairs)
        )
