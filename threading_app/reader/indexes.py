"""The last few networks that were read stay in memory, so that a click need not load one again."""

from functools import lru_cache

from django.shortcuts import get_object_or_404

from annotation.articles import articles_of, references_of
from annotation.models import Network
from annotation.networks import load_network
from annotation.summaries import revision_of, with_last_decision
from incidentweave.browsing.atlas import Atlas
from incidentweave.browsing.search import Index


def index_of(network: Network) -> Index:
    current = get_object_or_404(with_last_decision(Network.objects.all()), pk=network.pk)
    return _index(network, revision_of(current))


@lru_cache(6)
def _index(network: Network, revision: object) -> Index:
    work = load_network(network, references_of(network.collection))
    return Index(Atlas(articles_of(network.collection), work))
