"""Whose labels count on a collection, and those labels, aligned for comparing."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from django.utils.crypto import salted_hmac

from annotation.assisted import checked_part
from annotation.models import CODER_KINDS, Network
from annotation.networks import load_network
from incidentweave.opinions import Opinion
from workspace.collections import entries_by_date, references_of
from workspace.models import Collection


def coder_networks(collection: Collection, *, assisted: bool) -> list[Network]:
    """One for each coder, by name. With `assisted`, such work stands in for its author's blind."""
    networks = collection.networks.filter(kind__in=CODER_KINDS).select_related("author")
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
    return {
        n: networks[n].name if names else f"Coder {ascii_uppercase[place % 26] * (place // 26 + 1)}"
        for place, n in enumerate(order)
    }


@dataclass(frozen=True)
class Panel:
    """Passages are numbered in the order of the news stream, as on the step pages."""

    by_id: dict[int, str]
    references: list[str]
    networks: Sequence[Network]
    opinions: list[Opinion]


def load_panel(collection: Collection, networks: Sequence[Network]) -> Panel:
    by_id = references_of(entries_by_date(collection))
    references = list(by_id.values())
    opinions = []
    for network in networks:
        work = load_network(network, by_id)
        # By finishing, a person vouches for whatever of the system's they have left as it was.
        if network.is_assisted and not network.is_finished:
            work = checked_part(work, references)
        opinions.append(Opinion(work, references))
    return Panel(by_id, references, networks, opinions)
