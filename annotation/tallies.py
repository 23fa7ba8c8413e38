"""The counts that agreement is measured from. They stay in memory until the labels change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256

import numpy as np
from django.core.cache.backends.locmem import LocMemCache

from annotation.coders import Panel, load_panels
from annotation.decisions import STEPS
from annotation.models import Network
from annotation.summaries import revision_of
from incidentweave.collection import document_id_of
from incidentweave.errors import InputError
from incidentweave.measures.agreement import Agreement, measure_agreement
from incidentweave.measures.steps import tally_step
from incidentweave.measures.tallies import Tally, empty_tally
from workspace.models import Collection

_recent = LocMemCache("tallies", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 1000}})


@dataclass(frozen=True)
class Counted:
    """Each list has an item for each step."""

    tallies: list[Tally]
    agreements: list[Agreement]
    too_large: str  # why steps 2 and 3 are empty, if they are


def count_labels(teams: Mapping[Collection, Sequence[Network]]) -> dict[Collection, Counted]:
    """Each collection has two networks or more, from `all_coded`."""
    keys = {
        collection: sha256(repr([*map(revision_of, networks)]).encode()).hexdigest()
        for collection, networks in teams.items()
    }
    known = _recent.get_many(keys.values())
    if changed := {each: teams[each] for each, key in keys.items() if key not in known}:
        fresh = {keys[each]: _count(each, panel) for each, panel in load_panels(changed).items()}
        _recent.set_many(fresh)
        known |= fresh
    return {collection: known[key] for collection, key in keys.items()}


def nothing_to_count(collection: Collection, coders: int) -> Counted:
    return _measured([empty_tally(coders, total) for total in (collection.passage_count, 0, 0)], "")


def _count(collection: Collection, panel: Panel) -> Counted:
    documents = np.unique([document_id_of(x) for x in panel.references], return_inverse=True)[1]
    tallies, too_large = [], ""
    for step in STEPS:
        try:
            tallies.append(tally_step(step, panel.opinions, documents, seed=0))
        except InputError as error:
            tallies.append(empty_tally(len(panel.networks)))
            too_large = f"{collection}: {error}"
    return _measured(tallies, too_large)


def _measured(tallies: list[Tally], too_large: str) -> Counted:
    return Counted(tallies, [*map(measure_agreement, tallies)], too_large)
