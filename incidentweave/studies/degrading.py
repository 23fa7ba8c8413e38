"""The gold with a system's kinds of error, down to a chosen SQ_Sim.

Errors are drawn at random, in batches that grow while the target is far and shrink near it.
Cost: about a hundred scorings, whatever the size of the gold.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from incidentweave.collection import Collection
from incidentweave.errors import InputError
from incidentweave.measures.network_scores import score
from incidentweave.network import Incident, Link, Network

TOLERANCE = 0.01
_CLOSE_ENOUGH = 0.005
_STARTS = 8
_MISSES_BEFORE_A_NEW_START = 40


class Degraded(NamedTuple):
    network: Network
    similarity: float
    is_on_target: bool  # If not, this is the nearest that was found.


def degrade(collection: Collection, target: float, seed: int = 0) -> Degraded:
    """Nothing of the gold is kept but passages and links: no id, title, topic or order."""
    gold, references = collection.require_gold(), collection.references()
    if score(gold, gold).sq_sim is None:
        raise InputError("the gold neither groups nor links any passages, so it cannot be degraded")
    random = Random(f"{seed} {target}")
    nearest, similarity = _Opinion.of(gold, references), 1.0
    for _ in range(_STARTS):
        if abs(similarity - target) <= _CLOSE_ENOUGH:
            break
        opinion, reached = _descend(gold, _Opinion.of(gold, references), target, random)
        if abs(reached - target) < abs(similarity - target):
            nearest, similarity = opinion, reached
    return Degraded(nearest.network(), similarity, abs(similarity - target) <= TOLERANCE)


def _descend(
    gold: Network, opinion: "_Opinion", target: float, random: Random
) -> tuple["_Opinion", float]:
    similarity, batch, misses = 1.0, 1, 0
    while similarity > target + _CLOSE_ENOUGH and misses < _MISSES_BEFORE_A_NEW_START:
        tried = opinion.copy()
        for _ in range(batch):
            random.choice(tried.errors())(random)
        found = score(gold, tried.network()).sq_sim or 0
        if target - _CLOSE_ENOUGH <= found < similarity:
            is_far = found - target > 4 * (similarity - found)
            opinion, similarity, batch, misses = tried, found, batch * (1 + is_far), 0
        else:
            batch, misses = max(1, batch // 2), misses + 1
    return opinion, similarity


class _Opinion:
    """A network that can be changed. An incident that loses its last passage stays, empty."""

    def __init__(
        self,
        groups: list[list[str]],
        links: list[Link],
        off_subject: list[str],
        stream: dict[str, int],
        has_links: bool,
    ) -> None:
        self.groups, self.links, self.off_subject = groups, links, off_subject
        self.stream, self.has_links = stream, has_links

    @classmethod
    def of(cls, gold: Network, references: Sequence[str]) -> "_Opinion":
        number = {each.id: str(n) for n, each in enumerate(gold.incidents)}
        links = [Link(number[k.source], number[k.target], k.type) for k in gold.strong_links]
        # Only judged passages count, so another would be noise that the similarity does not show.
        judged = set(references if gold.judged is None else gold.judged).difference(gold.relevant)
        return cls(
            [list(each.passages) for each in gold.incidents],
            links,
            [ref for ref in references if ref in judged],
            {ref: place for place, ref in enumerate(references)},
            gold.links_were_annotated,
        )

    def copy(self) -> "_Opinion":
        groups = [list(each) for each in self.groups]
        return _Opinion(groups, [*self.links], [*self.off_subject], self.stream, self.has_links)

    def network(self) -> Network:
        """Incidents are numbered in the order of the news stream."""
        groups = {str(n): sorted(g, key=self.stream.__getitem__) for n, g in enumerate(self.groups)}
        order = sorted(filter(groups.get, groups), key=lambda key: self.stream[groups[key][0]])
        ids = {key: f"i{number}" for number, key in enumerate(order, 1)}
        links = {
            frozenset((k.source, k.target)): Link(ids[k.source], ids[k.target], k.type)
            for k in self.links
            if k.source != k.target and k.source in ids and k.target in ids
        }
        return Network(
            relevant=tuple(ref for key in order for ref in groups[key]),
            incidents=tuple(Incident(ids[key], tuple(groups[key])) for key in order),
            links=tuple(sorted(links.values(), key=lambda link: (link.source, link.target))),
        )

    def errors(self) -> list[Callable[[Random], object]]:
        """Those that can be made now, to draw from."""
        incidents, largest = len(self._filled()), max(map(len, self.groups))
        possible = {
            self._drop_a_passage: incidents > 1 or largest > 1,
            self._add_a_false_passage: bool(self.off_subject),
            self._split: largest > 1,
            self._merge: incidents > 1,
            self._lose_a_link: bool(self.links),
            self._reverse_a_link: bool(self.links),
            self._add_a_false_link: self.has_links and incidents > 1,
        }
        errors: list[Callable[[Random], object]] = [each for each in possible if possible[each]]
        # Three errors take links away. Without this, a poor network would stand out by having none.
        errors += (
            [self._add_a_false_link] * 2 * (self.has_links and len(self.links) + 1 < incidents)
        )
        return errors or [lambda _: None]

    def _filled(self) -> list[int]:
        return [number for number, group in enumerate(self.groups) if group]

    def _drop_a_passage(self, random: Random) -> None:
        [group] = random.choices(self.groups, [len(each) for each in self.groups])
        group.remove(random.choice(group))

    def _add_a_false_passage(self, random: Random) -> None:
        passage = self.off_subject.pop(random.randrange(len(self.off_subject)))
        self.groups[random.choice(self._filled())].append(passage)

    def _split(self, random: Random) -> None:
        [group] = random.choices(self.groups, [max(0, len(each) - 1) for each in self.groups])
        random.shuffle(group)
        cut = random.randrange(1, len(group))
        self.groups.append(group[cut:])
        del group[cut:]

    def _merge(self, random: Random) -> None:
        kept, gone = random.sample(self._filled(), 2)
        self.groups[kept] += self.groups[gone]
        self.groups[gone] = []
        moved = {str(gone): str(kept)}
        self.links = [
            Link(moved.get(k.source, k.source), moved.get(k.target, k.target), k.type)
            for k in self.links
        ]

    def _lose_a_link(self, random: Random) -> Link:
        return self.links.pop(random.randrange(len(self.links)))

    def _reverse_a_link(self, random: Random) -> None:
        link = self._lose_a_link(random)
        self.links.append(Link(link.target, link.source, link.type))

    def _add_a_false_link(self, random: Random) -> None:
        """It borrows a type, or it could be told from the true links at a glance."""
        source, target = map(str, random.sample(self._filled(), 2))
        link_type = random.choice(self.links).type if self.links else None
        self.links.insert(0, Link(source, target, link_type))
