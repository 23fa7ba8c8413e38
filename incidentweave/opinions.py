"""Coders' networks as arrays over the same passages, so that they can be compared."""

from collections.abc import Sequence

import numpy as np

from incidentweave.measures.tallies import MISSING
from incidentweave.network import Network

NO, YES = 0, 1  # on subject, in step 1; in one incident, in step 2
NO_LINK, FORWARD, BACKWARD = 0, 1, 2


class Opinion:
    """Passages and incidents are numbered, and whatever the coder has not decided is MISSING."""

    def __init__(self, network: Network, references: Sequence[str]) -> None:
        self.network = network
        rows = {ref: row for row, ref in enumerate(references)}
        self.answers = np.full(len(rows), NO if network.judged is None else MISSING, dtype=np.int8)
        self.answers[[rows[ref] for ref in network.judged or ()]] = NO
        self.answers[[rows[ref] for ref in network.relevant]] = YES
        self.is_unsure = np.zeros(len(rows), dtype=bool)
        self.is_unsure[[rows[ref] for ref in network.unsure]] = True
        self.homes = np.full(len(rows), MISSING)
        for number, incident in enumerate(network.incidents):
            self.homes[[rows[ref] for ref in incident.passages]] = number
        self.links = self._link_matrix()

    def together(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Step 2, for each passage of `first` with each of `second`."""
        one, other = self.homes[first, None], self.homes[second]
        return np.where((one == MISSING) | (other == MISSING), np.int8(MISSING), one == other)

    def linked(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Step 3, likewise. Two passages of one incident were never compared."""
        return self.links[self.homes[first]][:, self.homes[second]]

    def _link_matrix(self) -> np.ndarray:
        """A weak link counts as none. The last row and column serve a home that is MISSING."""
        network = self.network
        numbers = {incident.id: number for number, incident in enumerate(network.incidents)}
        links = np.full((len(numbers) + 1,) * 2, MISSING, dtype=np.int8)
        if network.links is not None and network.judged_pairs is None:
            links[:-1, :-1] = NO_LINK
            np.fill_diagonal(links, MISSING)
        linked = [(link.source, link.target) for link in network.links or ()]
        for one, other in [*(network.judged_pairs or ()), *linked]:
            links[numbers[one], numbers[other]] = links[numbers[other], numbers[one]] = NO_LINK
        for link in network.strong_links:
            source, target = numbers[link.source], numbers[link.target]
            links[source, target], links[target, source] = FORWARD, BACKWARD
        return links


def verdicts(opinion: Opinion, step: int, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return opinion.together(first, second) if step == 2 else opinion.linked(first, second)


def bundles(opinions: Sequence[Opinion], rows: np.ndarray) -> list[np.ndarray]:
    """These passages, in the groups that no coder divides, by order of first appearance."""
    homes = np.column_stack([each.homes[rows] for each in opinions])
    groups: dict[tuple[int, ...], list[int]] = {}
    for row, signature in zip(rows.tolist(), homes.tolist(), strict=True):
        if max(signature) != MISSING:
            groups.setdefault(tuple(signature), []).append(row)
    return [np.array(group) for group in groups.values()]
