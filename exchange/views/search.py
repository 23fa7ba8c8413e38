"""Search a project, and make a collection from what is found."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render

from exchange.search import hits
from exchange.search.copies import near_duplicate_groups
from exchange.search.selections import collect_hits, collect_picked
from exchange.serializers import SearchSerializer, SelectionSerializer, as_search, checked
from incidentweave.errors import InputError
from incidentweave.text.phrasing import counted
from incidentweave.text.queries import MAX_LENGTH
from workspace.access import PageRequest, collections_of, open_collection, open_project
from workspace.models import Collection, Member
from workspace.roles import Right

_PAGE_SIZE = 20


def search(request: PageRequest, project_id: int) -> HttpResponse:
    member = open_project(request.user, project_id)
    context: dict[str, Any] = {
        "member": member,
        "collections": collections_of(member.project).only("name", "project"),
        "sources": hits.common_sources(member.project),
        "orders": hits.ORDERS,
        "max_length": MAX_LENGTH,
    }
    try:
        wanted = as_search(checked(SearchSerializer, request.GET))
        found = hits.find(member.project, wanted)
        page = Paginator(found, _PAGE_SIZE).get_page(request.GET.get("page"))
        context |= {"page": page, "hits": hits.describe(list(page), wanted)}
        if request.method == "POST":
            made = _collect(member, wanted, request.POST)
            messages.success(request, f"“{made}” has {counted(made.document_count, 'article')}.")
            return redirect(made)
    except InputError as error:
        context["error"] = error
    return render(request, "exchange/search.html", context)


def _collect(member: Member, wanted: hits.Search, form: QueryDict) -> Collection:
    member.require(Right.MANAGE)
    data = {
        "name": form.get("name", ""),
        "top": form.get("top", 10) if form.get("take", "top") == "top" else None,
        "documents": form.get("picked", "").split(),
    }
    name, top, picked = map(checked(SelectionSerializer, data).get, data)
    if form.get("take") == "picked":
        return collect_picked(member=member, name=name or "", query=wanted.q, ids=picked or [])
    return collect_hits(member=member, name=name or "", search=wanted, top=top)


def near_duplicates(request: PageRequest, collection_id: int) -> HttpResponse:
    member, collection = open_collection(request.user, collection_id)
    groups = near_duplicate_groups(collection)
    page = Paginator(groups, _PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"member": member, "collection": collection, "page": page}
    return render(request, "exchange/near_duplicates.html", context)
