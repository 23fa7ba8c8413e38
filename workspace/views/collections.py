from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from workspace import collections
from workspace.access import PageRequest, open_collection
from workspace.forms import ConfirmDeletionForm
from workspace.roles import Right


def articles(request: PageRequest, collection_id: int) -> HttpResponse:
    member, collection = open_collection(request.user, collection_id)
    page = Paginator(collections.entries_by_date(collection), 30).get_page(request.GET.get("page"))
    context = {
        "member": member,
        "collection": collection,
        "page": page,
        "articles": zip(page, collections.load_documents(page), strict=True),
    }
    return render(request, "workspace/articles.html", context)


def article(request: PageRequest, collection_id: int, document_id: int) -> HttpResponse:
    member, collection = open_collection(request.user, collection_id)
    entry = get_object_or_404(collections.entries_by_date(collection), document__pk=document_id)
    context = {"member": member, "collection": collection, "document": entry.document}
    return render(request, "workspace/article.html", context)


def delete_collection(request: PageRequest, collection_id: int) -> HttpResponse:
    member, collection = open_collection(request.user, collection_id)
    member.require(Right.MANAGE)
    form = ConfirmDeletionForm(request.POST or None)
    if form.is_valid():
        collections.delete_collection(member=member, collection=collection)
        messages.success(request, f"“{collection}” is deleted.")
        return redirect(member.project)
    context = {"member": member, "form": form, "doomed": collection}
    return render(request, "workspace/delete.html", context)
