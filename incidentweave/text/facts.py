"""Who, where, when and what, for each passage (Feng and Allan, section 2.1)."""

from collections.abc import Sequence

from msgspec import Struct

from incidentweave.collection import Passage
from incidentweave.text.actions import ACTIONS, actions_in
from incidentweave.text.dates import Period, TimeStamp, time_stamps
from incidentweave.text.names import names_in
from incidentweave.text.terms import words

_DATE_LINE_LENGTH = 32


class Facts(Struct, frozen=True, gc=False):
    characters: tuple[str, ...]
    places: tuple[str, ...]
    time_stamps: tuple[TimeStamp, ...]
    actions: tuple[str, ...]  # kinds, such as "shooting" or "arrest", once for each mention

    @property
    def when(self) -> Period | None:
        """The activity time: the most exact of the time stamps, and the first among equals."""
        periods = (stamp.period for stamp in self.time_stamps if stamp.period)
        return min(periods, key=lambda period: period.days, default=None)


def read_facts(passages: Sequence[Passage]) -> list[Facts]:
    """By rules and word lists for English. Pass related passages together, to settle names."""
    all_names = names_in([passage.text for passage in passages])
    return [
        Facts(
            characters=names.characters,
            places=names.places,
            time_stamps=_time_stamps(passage),
            actions=tuple(ACTIONS[kind].name for _, kind in actions_in(words(passage.text))),
        )
        for passage, names in zip(passages, all_names, strict=True)
    ]


def _time_stamps(passage: Passage) -> tuple[TimeStamp, ...]:
    """In a chronology, the date is a line of its own above the passage."""
    document = passage.document
    own = tuple(time_stamps(passage.text, document.published_on))
    above = document.passages[passage.position - 1] if passage.position else ""
    if own or not 0 < len(above) <= _DATE_LINE_LENGTH:
        return own
    stamps = time_stamps(above, document.published_on)
    return tuple(stamp for stamp in stamps if len(stamp.text) + 2 >= len(above))
