from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from annotation.access import count_withheld, visible_networks
from exchange.additions import add_file
from exchange.other_formats import COLLECTION_FORMATS, NETWORK_FORMATS, STORYLINE_FORMATS
from exchange.serializers import FileSerializer, checked
from incidentweave.errors import InputError
from threading_app.storylines.access import visible_storylines
from workspace.access import PageRequest, open_collection
from workspace.roles import Right


def downloads(request: PageRequest, collection_id: int) -> HttpResponse:
    member, collection = open_collection(request.user, collection_id)
    if request.method == "POST":
        member.require(Right.MANAGE)
        try:
            file = checked(FileSerializer, request.FILES)["file"]
            name = file.name.removesuffix(".gz").removesuffix(".json")
            return redirect(add_file(member=member, collection=collection, file=file, name=name))
        except InputError as error:
            messages.error(request, f"Nothing was added: {error}.")
    context = {
        "storylines": visible_storylines(member, collection),
        "member": member,
        "collection": collection,
        "networks": visible_networks(member, collection),
        "withheld": count_withheld(member, collection),
        "collection_formats": COLLECTION_FORMATS,
        "network_formats": NETWORK_FORMATS,
        "storyline_formats": STORYLINE_FORMATS,
    }
    return render(request, "exchange/downloads.html", context)
