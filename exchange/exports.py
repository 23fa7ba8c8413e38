"""Collections and networks as files. What a role may not see stays out of them."""

from django.http import HttpResponse
from msgspec.structs import replace

from annotation.access import visible_gold
from annotation.articles import articles_of
from annotation.models import Network
from annotation.networks import load_network
from incidentweave.formats.collection_json import encode_collection
from incidentweave.formats.network_json import encode_network
from threading_app.downloads import download
from threading_app.storylines.storage import load_references
from workspace.models import Collection, Member
from workspace.roles import Right


def collection_file(member: Member, collection: Collection) -> HttpResponse:
    content = articles_of(collection)
    if gold := visible_gold(member, collection):
        content = replace(content, gold=replace(load_network(gold), collection=""))
    if member.has(Right.READ_RESULTS):
        content = replace(content, timelines=load_references(collection))
    return download(encode_collection(content), collection.name, ".json")


def network_file(network: Network) -> HttpResponse:
    content = encode_network(load_network(network))
    return download(content, f"{network.collection} {network}", ".json")
