"""What the step pages load: the articles, and the annotator's own network. Nothing else."""

from typing import Any

import msgspec

from annotation.access import own_network
from annotation.networks import load_network
from incidentweave.formats.network_json import network_to_data
from incidentweave.network import Network
from workspace.collections import load_collection
from workspace.models import Collection, Member
from workspace.roles import Right

_UNTOUCHED = Network(in_progress=True, judged=(), links=(), judged_pairs=())


def load_workbench(member: Member, collection: Collection) -> dict[str, Any]:
    member.require(Right.ANNOTATE)
    network = own_network(member, collection)
    return {
        "documents": msgspec.to_builtins(load_collection(collection).documents_by_date()),
        "network": network_to_data(load_network(network) if network else _UNTOUCHED),
    }
