"""The counts that agreement is measured from. They stay in memory until the labels change."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256

import numpy as np
from django.core.cache.backends.locmem import LocMemCache

from annotation.coders import Panel, answers_of, load_panels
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
    tallies: list[Tally]  # one for each step
    agreements: list[Agreement]  # likewise
    answers: list[Counter[str | None]]  # of each coder, in step 1
    too_large: str  # why steps 2 and 3 are empty, if they are


def count_labels(teams: Mapping[Collection, Sequence[Network]]) -> dict[Collection, Counted]:
    """The networks are from `all_coded`."""
    keys = {
        collection: sha256(_revision(collection, networks).encode()).hexdigest()
        for collection, networks in teams.items()
    }
    known = _recent.get_many(keys.values())
    if changed := {each: teams[each] for each, key in keys.items() if key not in known}:
        fresh = {keys[each]: _count(each, panel) for each, panel in load_panels(changed).items()}
        _recent.set_many(fresh)
        known |= fresh
    return {collection: known[key] for collection, key in keys.items()}


def _revision(collection: Collection, networks: Sequence[Network]) -> str:
    return repr([collection.pk, collection.created_at, *map(revision_of, networks)])


def _count(collection: Collection, panel: Panel) -> Counted:
    coders = len(panel.networks)
    tallies = [empty_tally(coders, total) for total in (collection.passage_count, 0, 0)]
    documents = np.unique([document_id_of(x) for x in panel.references], return_inverse=True)[1]
    too_large = ""
    for step in STEPS if coders >= 2 else ():
        try:
            tallies[step - 1] = tally_step(step, panel.opinions, documents, seed=0)
        except InputError as error:
            too_large = f"{collection}: {error}"
    answers = [Counter(answers_of(each)) for each in panel.opinions]
    return Counted(tallies, [*map(measure_agreement, tallies)], answers, too_large)
