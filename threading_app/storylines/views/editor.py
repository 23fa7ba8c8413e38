"""Writing a reference."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from annotation.views.reporting import errors_as_messages
from threading_app.storylines import references
from threading_app.storylines.access import open_storyline, require_author
from threading_app.storylines.forms import PickingForm, ReferenceForm
from threading_app.storylines.picking import sentences_to_pick
from workspace.access import PageRequest, open_collection


@require_POST
def new_reference(request: PageRequest, collection_id: int) -> HttpResponse:
    member, collection = open_collection(request.user, collection_id)
    reference = references.start_reference(member=member, collection=collection)
    return redirect("edit_reference", reference.pk)


@require_POST
def copy_storyline(request: PageRequest, storyline_id: int) -> HttpResponse:
    member, source = open_storyline(request.user, storyline_id)
    with errors_as_messages(request):
        copy = references.start_reference(
            member=member, collection=source.collection, copy_of=source
        )
        return redirect("edit_reference", copy.pk)
    return redirect(source)


def edit_reference(request: PageRequest, storyline_id: int) -> HttpResponse:
    member, reference = open_storyline(request.user, storyline_id)
    require_author(member, reference)
    if request.method == "POST":
        form = ReferenceForm(request.POST)
        if form.is_valid():
            references.change_reference(member=member, reference=reference, **form.cleaned_data)
            if form.cleaned_data["is_finished"]:
                return redirect(reference)
        else:
            messages.error(request, f"The name is not saved. {form.errors['name'][0]}")
        return redirect("edit_reference", reference.pk)
    picking = PickingForm(request.GET)
    asked = picking.cleaned_data if picking.is_valid() else {"day": None, "search": ""}
    context = {
        "member": member,
        "collection": reference.collection,
        "reference": reference,
        "max_name": references.MAX_NAME_LENGTH,
        "max_line": references.MAX_LINE_LENGTH,
        **sentences_to_pick(reference.collection, page_number=request.GET.get("page"), **asked),
    }
    fragment = "#offers" if request.htmx else ""
    return render(request, f"threading_app/storylines/editor.html{fragment}", context)
