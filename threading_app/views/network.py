"""The reader's pages: a network, an article in it, and the files that can be taken away."""

from typing import Any
from urllib.parse import parse_qsl, urlsplit

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django_htmx.http import push_url, replace_url, retarget

from annotation.access import open_network, visible_gold
from threading_app.downloads import download
from threading_app.reader.indexes import index_of
from threading_app.reader.panel import neighbours_of, panel_of
from threading_app.reader.pictures import offline_page, svg_picture
from threading_app.reader.state import Reader
from workspace.access import PageRequest

LINKS_IN_A_LIST = 4


def network(request: PageRequest, network_id: int) -> HttpResponse:
    context = _open(request, network_id)
    reader: Reader = context["reader"]
    context |= panel_of(reader)
    is_selection = request.headers.get("X-Stage") == reader.stage_key
    if reader.is_list and not is_selection:
        listed = ((card, neighbours_of(reader.atlas, card, reader.shows)) for card in reader.page)
        context["listed"] = [(card, links[:LINKS_IN_A_LIST], len(links)) for card, links in listed]
    if not request.htmx:
        context["gold"] = visible_gold(context["member"], context["collection"])
        return render(request, "threading_app/reader/network.html", context)
    if is_selection:
        response = retarget(render(request, "threading_app/reader/panel.html", context), "#panel")
    else:
        response = render(request, "threading_app/reader/view.html", context)
    query = request.GET.copy()
    for name in [name for name, value in query.items() if not value]:
        del query[name]
    remember = replace_url if _is_the_same_step(request) else push_url
    return remember(response, f"{request.path}?{query.urlencode()}".rstrip("?"))


def suggestions(request: PageRequest, network_id: int) -> HttpResponse:
    _, network = open_network(request.user, network_id)
    context = {"suggestions": index_of(network).suggestions}
    return render(request, "threading_app/reader/suggestions.html", context)


def article(request: PageRequest, network_id: int) -> HttpResponse:
    context = _open(request, network_id)
    atlas = context["reader"].atlas
    if not (document := atlas.documents.get(request.GET.get("id"))):
        raise Http404
    references = [f"{document.id}#{position}" for position in range(len(document.passages))]
    relevant = set(atlas.network.relevant)
    context["document"] = document
    context["marked"] = [
        (text, atlas.card_of.get(ref), ref in relevant)
        for ref, text in zip(references, document.passages, strict=True)
    ]
    return render(request, "threading_app/reader/article.html", context)


def picture(request: PageRequest, network_id: int) -> HttpResponse:
    context = _open(request, network_id)
    title = f"{context['collection']}, {context['network']}"
    return download(svg_picture(context["reader"].graph, title), title, ".svg")


def offline(request: PageRequest, network_id: int) -> HttpResponse:
    context = _open(request, network_id)
    title = f"{context['collection']}, {context['network']}"
    origin = render_to_string("threading_app/origin.html", context | {"is_copy": True})
    return download(offline_page(context["reader"].atlas, title, origin), title, ".html")


def _open(request: PageRequest, network_id: int) -> dict[str, Any]:
    member, network = open_network(request.user, network_id)
    reader = Reader(index_of(network), request.GET)
    return {
        "member": member,
        "collection": network.collection,
        "network": network,
        "reader": reader,
        "stage": reader.stage,
        "article_url": reverse("network_article", args=[network_id]),
    }


def _is_the_same_step(request: PageRequest) -> bool:
    """Back should undo a search, and not each of its letters, or a phone's switch to the list."""
    before = dict(parse_qsl(urlsplit(request.htmx.current_url or "").query))
    now = {name: value for name, value in request.GET.dict().items() if value}
    changed = {name for name, _ in before.items() ^ now.items()} - {"view"}
    if before.get("view", "graph") != now.get("view", "graph"):
        return "X-Replace" in request.headers
    return changed <= {"q", "person", "place", "source"} & before.keys() & now.keys()
