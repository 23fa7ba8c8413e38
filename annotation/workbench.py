"""What the step pages load: the articles, and the one network that is being worked on."""

from functools import lru_cache
from typing import Any

import msgspec

from annotation.access import own_network
from annotation.articles import articles_of, references_of
from annotation.history import recent_history
from annotation.loading import load_notes
from annotation.models import Network
from annotation.networks import load_network
from incidentweave import network as library
from incidentweave.browsing.atlas import Atlas
from incidentweave.formats.network_json import network_to_data
from incidentweave.text.headlines import clause_about
from incidentweave.text.phrasing import opening_words
from workspace.models import Collection, Member
from workspace.roles import Right
from workspace.templatetags.display import source_name

_SHORTEST_TITLE = 30  # A clause such as "1 dead" would not tell one incident from the next.
_UNTOUCHED = library.Network(in_progress=True, judged=(), links=(), judged_pairs=())


def load_workbench(member: Member, collection: Collection) -> dict[str, Any]:
    member.require(Right.ANNOTATE)
    return workbench_of(collection, own_network(member, collection))


def workbench_of(collection: Collection, network: Network | None) -> dict[str, Any]:
    # Read first: if a decision lands meanwhile, the page finds itself behind and loads again.
    history = recent_history(network) if network else None
    references = references_of(collection)
    source = articles_of(collection)
    work = load_network(network, references) if network else _UNTOUCHED
    marked = map(Atlas(source, work).passage, work.relevant)
    return {
        "documents": [
            msgspec.to_builtins(document) | {"source_name": source_name(document.source)}
            for document in source.documents_by_date()
        ],
        "network": network_to_data(work),
        "titles": {passage.reference: _title(passage.text) for passage in marked},
        "notes": load_notes([network], references)[0] if network else {},
        "key_incidents": [x.key for x in network.incidents.filter(is_key=True)] if network else [],
        "history": history,
    }


@lru_cache(maxsize=20_000)
def _title(text: str) -> str:
    """For an incident that starts with this passage, until someone names it."""
    clause, _ = clause_about(text, None)
    return clause if len(clause) >= _SHORTEST_TITLE else opening_words(text)
