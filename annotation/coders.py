"""Whose labels count on a collection, and those labels, aligned for comparing."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from django.utils.crypto import salted_hmac

from annotation.assisted import checked_part
from annotation.loading import load_networks, load_notes, references_in
from annotation.models import CODER_KINDS, Network
from annotation.summaries import revision_of, with_last_decision
from incidentweave import network as library
from incidentweave.opinions import NO, YES, Opinion
from workspace.models import Collection


def coder_networks(collection: Collection, *, assisted: bool) -> list[Network]:
    return one_for_each_coder(all_coded([collection])[collection], assisted=assisted)


def all_coded(collections: Iterable[Collection]) -> dict[Collection, list[Network]]:
    """The people's networks and the label sets of each collection."""
    by_id = {each.pk: each for each in collections}
    found: dict[Collection, list[Network]] = {each: [] for each in by_id.values()}
    networks = Network.objects.filter(collection__in=by_id, kind__in=CODER_KINDS)
    for network in with_last_decision(networks):
        network.collection = by_id[network.collection_id]
        found[network.collection].append(network)
    return found


def one_for_each_coder(networks: Iterable[Network], *, assisted: bool) -> list[Network]:
    """By name. With `assisted`, such work stands in for its author's blind work."""
    latest = {identity(each): each for each in networks if assisted or not each.is_assisted}
    return sorted(latest.values(), key=lambda each: each.name)


def identity(network: Network) -> str:
    """The same for one coder in every collection of a project."""
    return f"person-{network.author_id}" if network.author_id else f"set-{network.name}"


def named(networks: Sequence[Network], *, names: bool) -> dict[int, str]:
    """What to call each, by its place in `networks`, in an order that gives nobody away."""
    order = sorted(
        range(len(networks)), key=lambda n: salted_hmac("coders", str(networks[n].pk)).digest()
    )
    return {n: networks[n].name if names else f"Coder {place}" for place, n in enumerate(order, 1)}


@dataclass(frozen=True)
class Panel:
    """Passages are numbered in the order of the news stream, as on the step pages."""

    by_id: dict[int, str]
    references: list[str]
    networks: Sequence[Network]
    opinions: list[Opinion]

    @cached_property
    def notes(self) -> list[dict[str, str]]:
        return load_notes(self.networks, self.by_id)


def load_panel(collection: Collection, networks: Sequence[Network]) -> Panel:
    """Of networks from `all_coded`. The last few stay in memory until the labels change."""
    panel = _panel(collection, tuple(networks), tuple(map(revision_of, networks)))
    return replace(panel, networks=networks)


@lru_cache(3)
def _panel(collection: Collection, networks: tuple[Network, ...], revisions: object) -> Panel:
    return load_panels({collection: networks})[collection]


def load_panels(teams: Mapping[Collection, Sequence[Network]]) -> dict[Collection, Panel]:
    by_id = references_in(each.pk for each in teams)
    stored = [network for networks in teams.values() for network in networks]
    work = dict(zip(stored, load_networks(stored, by_id), strict=True))
    panels = {}
    for collection, networks in teams.items():
        references = list(by_id[collection.pk].values())
        opinions = [_opinion(each, work[each], references) for each in networks]
        panels[collection] = Panel(by_id[collection.pk], references, networks, opinions)
    return panels


def _opinion(network: Network, work: library.Network, references: list[str]) -> Opinion:
    # By finishing, a person vouches for whatever of the system's they have left as it was.
    if network.is_assisted and not network.is_finished:
        work = checked_part(work, references)
    return Opinion(work, references)


def answers_of(opinion: Opinion) -> list[str | None]:
    """Step 1, in words."""
    words = {YES: "yes", NO: "no"}
    rows = zip(opinion.answers.tolist(), opinion.is_unsure.tolist(), strict=True)
    return ["unsure" if is_unsure else words.get(answer) for answer, is_unsure in rows]
