"""The articles of the last few collections that were read stay in memory. They never change."""

from datetime import datetime
from functools import lru_cache

from annotation.loading import References, references_in
from incidentweave import collection as library
from workspace.collections import load_collection
from workspace.models import Collection


def articles_of(collection: Collection) -> library.Collection:
    return _articles(collection, collection.created_at)


def references_of(collection: Collection) -> References:
    """In the order of the news stream."""
    return _references(collection, collection.created_at)


# A row equals any other with its id, and a restored database may use an id again: hence the times.


@lru_cache(4)
def _articles(collection: Collection, created_at: datetime) -> library.Collection:
    return load_collection(collection)


@lru_cache(4)
def _references(collection: Collection, created_at: datetime) -> References:
    return references_in([collection.pk])[collection.pk]
