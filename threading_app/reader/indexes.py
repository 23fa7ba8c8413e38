"""The last few networks that were read stay in memory, so that a click need not load one again."""

from datetime import datetime
from functools import lru_cache

from django.db.models import Max

from annotation.models import Network
from annotation.networks import load_network
from incidentweave import collection as library
from incidentweave.browsing.atlas import Atlas
from incidentweave.browsing.search import Index
from workspace.collections import load_collection
from workspace.models import Collection


def index_of(network: Network) -> Index:
    """A network changes only by a decision, so the latest one tells its versions apart."""
    latest = network.decisions.aggregate(latest=Max("id"))["latest"]
    return _index(network, network.created_at, latest)


# A row equals any other with its id, and a restored database may use an id again: hence the times.


@lru_cache(6)
def _index(network: Network, created_at: datetime, latest_decision: int | None) -> Index:
    articles = _articles(network.collection, network.collection.created_at)
    return Index(Atlas(articles, load_network(network)))


@lru_cache(3)
def _articles(collection: Collection, created_at: datetime) -> library.Collection:
    return load_collection(collection)
