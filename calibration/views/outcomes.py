"""The researcher's pages for what came in: participants, grading and results."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from annotation.views.reporting import errors_as_messages
from calibration import grading, participants
from calibration.access import open_study
from calibration.chart import chart_of
from calibration.results import placed_runs, results_of
from calibration.views.posting import posted_id
from workspace.access import PageRequest

PER_PAGE = 50
GRADES_LISTED = 15


def people(request: PageRequest, study_id: int) -> HttpResponse:
    member, study = open_study(request.user, study_id)
    if request.method == "POST":
        participant = get_object_or_404(study.participants, pk=posted_id(request, "id"))
        if "delete" in request.POST:
            participants.delete_participant(member=member, participant=participant)
        else:
            reason = request.POST.get("reason", "").replace("\0", "")[:500]
            participants.exclude(member=member, participant=participant, reason=reason)
        return redirect(request.get_full_path())
    page = Paginator(participants.participants_of(study), PER_PAGE).get_page(
        request.GET.get("page")
    )
    return render(
        request, "calibration/people.html", {"member": member, "study": study, "page": page}
    )


def queue(request: PageRequest, study_id: int) -> HttpResponse:
    member, study = open_study(request.user, study_id)
    if request.method == "POST":
        with errors_as_messages(request):
            grading.grade(
                member=member,
                study=study,
                question_id=posted_id(request, "question"),
                key=request.POST.get("key", ""),
                is_correct=request.POST.get("verdict") == "right",
            )
    waiting = grading.Marker(study).queue()
    grades = Paginator(grading.grades_with_spellings(study), GRADES_LISTED)
    context = {
        "member": member,
        "study": study,
        "waiting": len(waiting),
        "page": grades.get_page(request.GET.get("page")),
    }
    if waiting:
        question, key, spellings = waiting[0]
        context |= {
            "question": question,
            "key": key,
            "spellings": sorted(spellings),
            "times": spellings.total(),
            "passages": [question.part.texts[ref] for ref in question.passages[:3]],
        }
    return render(request, "calibration/grading.html" + ("#queue" if request.htmx else ""), context)


def results(request: PageRequest, study_id: int) -> HttpResponse:
    member, study = open_study(request.user, study_id)
    found = results_of(study)
    runs = placed_runs(member, found.break_even.estimate)
    context = {
        "member": member,
        "study": study,
        "results": found,
        "estimate": found.break_even.estimate,
        "runs": runs,
        "chart": chart_of(found, runs),
    }
    return render(request, "calibration/results.html", context)
