"""Writing the questions on one collection of a study."""

from collections import Counter
from collections.abc import Container, Sequence
from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotation.views.reporting import errors_on
from calibration import studies
from calibration.access import open_part
from calibration.forms import QuestionForm
from calibration.models import Part, Question
from incidentweave.collection import document_id_of, passage_reference
from workspace.access import PageRequest


def questions(request: PageRequest, part_id: int, question_id: int | None = None) -> HttpResponse:
    member, part = open_part(request.user, part_id)
    question = get_object_or_404(part.questions, pk=question_id) if question_id else None
    form, ticked = QuestionForm(request.POST or None), request.POST.getlist("passages")
    if question and not form.is_bound:
        form.initial = {"text": question.text, "accepted": "\n".join(question.accepted)}
        ticked = question.passages
    elif "tick" in request.POST:
        form.is_valid()  # The question itself may be written later.
        ticked += studies.passages_holding(part, form.cleaned_data.get("accepted", []))
        form = QuestionForm(initial=request.POST.dict())
    elif form.is_valid():
        with errors_on(form):
            studies.save_question(
                member=member, part=part, question=question, passages=ticked, **form.cleaned_data
            )
            return redirect(part)
    asked = list(part.questions.all())
    articles = _articles(part, asked, set(ticked))
    context = {
        "member": member,
        "study": part.study,
        "part": part,
        "question": question,
        "questions": asked,
        "form": form,
        "articles": articles,
        "covered": sum(each["questions"] > 0 for each in articles),
        "most": max([1, *(each["questions"] for each in articles)]),
    }
    return render(request, "calibration/questions.html", context)


def _articles(
    part: Part, asked: Sequence[Question], ticked: Container[str]
) -> list[dict[str, Any]]:
    uses = Counter(ref for each in asked for ref in each.passages)
    per_article = Counter(key for each in asked for key in set(map(document_id_of, each.passages)))
    return [
        {
            "document": document,
            "questions": per_article[document.id],
            "passages": [
                (ref := passage_reference(document.id, n), text, uses[ref], ref in ticked)
                for n, text in enumerate(document.passages)
            ],
        }
        for document in part.source.documents_by_date()
    ]
