"""The last few networks that were read stay in memory, so that a click need not load one again."""

from datetime import datetime
from functools import lru_cache

from django.shortcuts import get_object_or_404

from annotation.models import Network
from annotation.networks import load_network
from annotation.summaries import revision_of, with_last_decision
from incidentweave import collection as library
from incidentweave.browsing.atlas import Atlas
from incidentweave.browsing.search import Index
from workspace.collections import load_collection
from workspace.models import Collection


def index_of(network: Network) -> Index:
    current = get_object_or_404(with_last_decision(Network.objects.all()), pk=network.pk)
    return _index(network, revision_of(current))


@lru_cache(6)
def _index(network: Network, revision: object) -> Index:
    articles = _articles(network.collection, network.collection.created_at)
    return Index(Atlas(articles, load_network(network)))


@lru_cache(3)
def _articles(collection: Collection, created_at: datetime) -> library.Collection:
    """Articles never change. A restored database may use an id again: hence the time."""
    return load_collection(collection)
