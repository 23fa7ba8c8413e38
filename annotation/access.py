"""Who sees which network. Blindness is enforced here, for pages, API and downloads alike."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from annotation.models import Network, NetworkKind, Unblinding
from workspace.access import Visitor, open_collection
from workspace.models import Collection, Member
from workspace.roles import Right


def networks_open_to(member: Member) -> Q:
    """A condition on the networks of any collections in the member's project."""
    allowed = Q(author=member.user)
    if member.has(Right.READ_RESULTS):
        allowed |= Q(kind__in=[NetworkKind.GOLD, NetworkKind.RUN])
    if member.has(Right.REVIEW):
        # They may be annotating too, so other people's work waits until they ask for it.
        opened = Unblinding.objects.filter(user=member.user).values("collection")
        allowed |= Q(kind=NetworkKind.LABEL_SET) | Q(kind=NetworkKind.PERSON, collection__in=opened)
    return allowed & Q(staged_by=None)


def visible_networks(member: Member, collection: Collection) -> QuerySet[Network]:
    return collection.networks.filter(networks_open_to(member))


def unblind(*, member: Member, collection: Collection) -> None:
    """Open other people's work to this member. The agreement report says so from then on."""
    member.require(Right.REVIEW)
    collection.unblindings.get_or_create(user=member.user)


def count_withheld(member: Member, collection: Collection) -> int:
    """How many people's work `unblind` would open."""
    if not member.has(Right.REVIEW):
        return 0
    people = collection.networks.filter(kind=NetworkKind.PERSON)
    hidden = people.exclude(pk__in=visible_networks(member, collection))
    return hidden.values("author").order_by().distinct().count()


def require_unblinded(member: Member, collection: Collection) -> None:
    member.require(Right.REVIEW)
    if count_withheld(member, collection):
        raise PermissionDenied(
            "This shows other people's work. Choose “Show their work” on the collection first."
        )


def open_network(user: Visitor, network_id: int) -> tuple[Member, Network]:
    collection_id = get_object_or_404(Network, pk=network_id).collection_id
    member, collection = open_collection(user, collection_id)
    return member, get_object_or_404(visible_networks(member, collection), pk=network_id)


def visible_gold(member: Member, collection: Collection) -> Network | None:
    return visible_networks(member, collection).filter(kind=NetworkKind.GOLD).last()


def own_network(member: Member, collection: Collection) -> Network | None:
    """Assisted work follows any blind work, which then stays as it was."""
    return collection.networks.filter(author=member.user).last()
