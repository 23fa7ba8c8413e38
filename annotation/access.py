"""Who sees which network. Blindness is enforced here, for pages, API and downloads alike."""

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from annotation.models import Network, NetworkKind
from workspace.access import Visitor, open_collection
from workspace.models import Collection, Member
from workspace.roles import Right


def visible_networks(member: Member, collection: Collection) -> QuerySet[Network]:
    networks = collection.networks.filter(staged_by=None)
    if member.has(Right.REVIEW):
        return networks
    visible = Q(author=member.user)
    if member.has(Right.READ_RESULTS):
        visible |= Q(kind__in=[NetworkKind.GOLD, NetworkKind.RUN])
    return networks.filter(visible)


def open_network(user: Visitor, network_id: int) -> tuple[Member, Network]:
    collection_id = get_object_or_404(Network, pk=network_id).collection_id
    member, collection = open_collection(user, collection_id)
    return member, get_object_or_404(visible_networks(member, collection), pk=network_id)


def visible_gold(member: Member, collection: Collection) -> Network | None:
    return visible_networks(member, collection).filter(kind=NetworkKind.GOLD).last()


def own_network(member: Member, collection: Collection) -> Network | None:
    return collection.networks.filter(author=member.user).first()
