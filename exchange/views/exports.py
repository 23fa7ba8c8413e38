from django.http import HttpResponse
from django.shortcuts import render

from annotation.access import count_withheld, visible_networks
from exchange.other_formats import COLLECTION_FORMATS, NETWORK_FORMATS, STORYLINE_FORMATS
from workspace.access import PageRequest, open_collection


def downloads(request: PageRequest, collection_id: int) -> HttpResponse:
    member, collection = open_collection(request.user, collection_id)
    context = {
        "member": member,
        "collection": collection,
        "networks": visible_networks(member, collection),
        "withheld": count_withheld(member, collection),
        "collection_formats": COLLECTION_FORMATS,
        "network_formats": NETWORK_FORMATS,
        "storyline_formats": STORYLINE_FORMATS,
    }
    return render(request, "exchange/downloads.html", context)
