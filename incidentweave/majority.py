"""What most coders say, on each step. A tie has no winner: it is left for a person."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import TypeVar

import numpy as np
from msgspec import Struct

from incidentweave.measures.tallies import MISSING
from incidentweave.network import WEAK, Link
from incidentweave.opinions import Opinion, bundles

T = TypeVar("T", bound=Hashable)


def winner(votes: Iterable[T]) -> T | None:
    """The vote that has more than any other."""
    ranked = Counter(votes).most_common(2)
    is_clear = len(ranked) == 1 or (len(ranked) == 2 and ranked[0][1] > ranked[1][1])
    return ranked[0][0] if is_clear else None


class Placing(Struct, frozen=True):
    rows: list[int]
    incident: int | None  # None for a tie
    support: float  # the share of the votes that this has


def place_passages(
    opinions: Sequence[Opinion], rows: np.ndarray, existing: Sequence[Sequence[int]] = ()
) -> Iterator[Placing]:
    """Step 2. Passages that no coder divides are placed together, the largest bundles first.

    A coder's vote for an incident is the share of its passages that they have with the bundle.
    The bundle joins the incident with over half of the votes, or starts one if all have under half.
    New incidents are numbered after the `existing` ones.
    """
    sizes: list[Counter[int]] = []  # of each incident, by coder: the passages that they grouped
    shared: dict[tuple[int, int], Counter[int]] = defaultdict(Counter)

    def add(incident: int, passages: Sequence[int]) -> None:
        if incident == len(sizes):
            sizes.append(Counter())
        for coder, opinion in enumerate(opinions):
            for home in opinion.homes[list(passages)].tolist():
                if home != MISSING:
                    sizes[incident][coder] += 1
                    shared[coder, home][incident] += 1

    def support(incident: int, homes: list[tuple[int, int]]) -> Fraction:
        voters = [each for each in homes if sizes[incident][each[0]]]
        votes = (Fraction(shared[each][incident], sizes[incident][each[0]]) for each in voters)
        return sum(votes, Fraction()) / len(voters)

    for number, passages in enumerate(existing):
        add(number, passages)
    for bundle in sorted(bundles(opinions, rows), key=len, reverse=True):
        homes = [(n, int(each.homes[bundle[0]])) for n, each in enumerate(opinions)]
        homes = [each for each in homes if each[1] != MISSING]
        shares = {other: support(other, homes) for each in homes for other in shared[each]}
        best = max(shares.values(), default=Fraction())
        leaders = [other for other, share in shares.items() if share == best]
        if 2 * best == 1 or (2 * best > 1 and len(leaders) > 1):
            yield Placing(bundle.tolist(), None, 0.5)
            continue
        incident = leaders[0] if 2 * best > 1 else len(sizes)
        rival = max((share for other, share in shares.items() if other != incident), default=0)
        add(incident, bundle.tolist())
        yield Placing(bundle.tolist(), incident, float(min(max(best, 1 - best), 1 - rival)))


def counterpart(opinion: Opinion, rows: Sequence[int]) -> int | None:
    """The coder's incident that holds more of these passages than any other."""
    return winner(home for home in opinion.homes[list(rows)].tolist() if home != MISSING)


class LinkVote(Struct, frozen=True):
    """For a pair of incidents. `way` is "forward", "backward", "related" or "none"."""

    way: str
    type: str | None = None


def link_votes(
    opinions: Sequence[Opinion], incidents: Sequence[Sequence[int]]
) -> dict[tuple[int, int], list[LinkVote | None]]:
    """Step 3: what each coder said of the counterparts of two incidents, if any coder did."""
    votes: dict[tuple[int, int], list[LinkVote | None]] = defaultdict(
        lambda: [None] * len(opinions)
    )
    for coder, opinion in enumerate(opinions):
        found = (counterpart(opinion, rows) for rows in incidents)
        homes = [MISSING if home is None else home for home in found]
        ids = [each.id for each in opinion.network.incidents]
        links = {frozenset((x.source, x.target)): x for x in opinion.network.links or ()}
        is_compared = np.triu(opinion.links[homes][:, homes] != MISSING)
        for first, second in np.argwhere(is_compared).tolist():
            ends = ids[homes[first]], ids[homes[second]]
            votes[first, second][coder] = _vote(links.get(frozenset(ends)), ends[0])
    return dict(votes)


def winning_link(votes: Iterable[LinkVote | None]) -> LinkVote | None:
    """The type is the commonest among those who chose the winning way, or none on a tie."""
    cast = [vote for vote in votes if vote]
    if (way := winner(vote.way for vote in cast)) is None:
        return None
    return LinkVote(way, winner(vote.type for vote in cast if vote.way == way and vote.type))


def _vote(link: Link | None, first: str) -> LinkVote:
    if link is None:
        return LinkVote("none")
    if not link.is_strong:
        return LinkVote(WEAK, WEAK)
    return LinkVote("forward" if link.source == first else "backward", link.type)
