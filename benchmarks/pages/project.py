"""What a timed project holds. At a scale of 1, it is the size of a usual one."""

from dataclasses import dataclass
from itertools import accumulate, chain, islice, zip_longest
from pathlib import Path

from msgspec.structs import replace

from benchmarks.corpora import collections_in
from incidentweave.collection import Collection

STORY_PASSAGES, GOLD_COLLECTIONS = 2000, 5


@dataclass(frozen=True)
class Project:
    id: int
    story_id: int
    story: Collection  # one long story, with reference timelines and no gold
    with_gold: dict[int, Collection]  # of about ten articles each, as in the paper

    @property
    def path(self) -> str:
        return f"projects/{self.id}"

    @property
    def story_path(self) -> str:
        return f"collections/{self.story_id}"


def long_story(data: Path, scale: int) -> Collection:
    whole = next(collections_in(data, "storyline/t17/syria*"))
    totals = accumulate(len(each.passages) for each in whole.documents)
    count = sum(total <= STORY_PASSAGES * scale for total in totals)
    return replace(whole, documents=whole.documents[:count])


def collections_with_gold(data: Path, scale: int) -> list[Collection]:
    """From a corpus with links and one without, in turns."""
    corpora = (collections_in(data, f"threading/{name}/*") for name in ("esc", "gvc-subevents"))
    mixed = filter(None, chain.from_iterable(zip_longest(*corpora)))
    return list(islice(mixed, GOLD_COLLECTIONS * scale))
