"""A participant's pages. They need no account: a secret in the URL says who is reading."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from calibration import practice, taking
from calibration.access import open_study
from calibration.forms import SaveForm
from calibration.grading import Marker
from calibration.models import Participant, Reading, Study
from incidentweave.errors import InputError
from incidentweave.studies.material import Material
from threading_app.reader.graphs import Graph
from workspace import throttles
from workspace.secrets import hash_of

COOKIE = "incidentweave_participant"
COOKIE_SECONDS = 30 * 24 * 3600
# Ours, then those of Prolific and Mechanical Turk.
PANEL_ID_KEYS = "participant", "PROLIFIC_PID", "workerId"


@login_not_required
@csrf_exempt  # The link's secret does a token's work, and a browser may refuse cookies.
def join(request: HttpRequest, secret: str) -> HttpResponse:
    study = Study.objects.filter(link_secret=secret).first()
    throttles.count_link(request, works=bool(study), limit=throttles.STUDY_JOINS)
    if study is None:
        raise Http404
    panel_id = next(filter(None, map(request.GET.get, PANEL_ID_KEYS)), "")
    panel_id = "".join(filter(str.isprintable, panel_id)).strip()[:200]
    # One for each id, since people may take turns at a computer.
    cookie = f"{COOKIE}_{hash_of(panel_id)[:12]}"
    names = [cookie] if panel_id else [name for name in request.COOKIES if name.startswith(COOKIE)]
    # In a lab, neither the last participant nor whoever is signed in is the one who reads now.
    is_shared = "shared" in request.GET and not panel_id
    for own in () if is_shared else filter(None, map(request.COOKIES.get, names)):
        if study.participants.filter(secret_hash=hash_of(own)).exists():
            return redirect("take_study", own)
    context: dict[str, Any] = {"study": study, "readings": _readings_in(study)}
    if request.method == "POST":
        try:
            visitor = None if is_shared else request.user
            own = taking.join(study=study, panel_id=panel_id, visitor=visitor)
        except InputError as error:
            context["error"] = error
        else:
            response = redirect("take_study", own)
            response.set_cookie(
                cookie,
                own,
                COOKIE_SECONDS,
                path=request.path,
                secure=request.is_secure(),
                httponly=True,
                samesite="Lax",
            )
            return response
    return render(request, "calibration/consent.html", context)


@login_not_required
@csrf_exempt
def take(request: HttpRequest, secret: str) -> HttpResponse:
    participant = _participant(secret)
    if participant.is_pilot:  # It shows unpublished material, so it ends with the membership.
        open_study(request.user, participant.study_id)
    context: dict[str, Any] = {"study": participant.study, "participant": participant}
    if not participant.has_practised:
        if practice.is_right(answer := request.POST.get("practice", "")):
            taking.finish_practice(participant=participant)
            return redirect(request.path)
        context |= {"question": practice.QUESTION, "answer": answer, **shown(practice.material())}
        return render(request, "calibration/practice.html", context)
    reading = taking.current_reading(participant)
    if request.method == "POST":
        # By its id, so that a stale tab cannot start the next reading unseen.
        if reading and request.POST.get("start") == str(reading.pk):
            taking.start_reading(reading=reading)
        return redirect(request.path)
    if reading is None:
        return render(request, "calibration/thanks.html", context | _ending(participant))
    # Only the text of each question goes to the page.
    questions = reading.part.questions.values_list("id", "text")
    typed = dict(reading.answers.values_list("question_id", "text"))
    context |= {
        "reading": reading,
        "number": participant.readings.count(),
        "readings": _readings_in(participant.study),
        "questions": [(pk, text, typed.get(pk, "")) for pk, text in questions],
    }
    if not reading.started_at:
        return render(request, "calibration/ready.html", context)
    context |= shown(reading.condition.material) | {"secret": secret}
    return render(request, "calibration/reading.html", context)


@login_not_required
@csrf_exempt
@require_POST
def save(request: HttpRequest, secret: str, number: int) -> HttpResponse:
    reading = get_object_or_404(Reading, pk=number, participant__secret_hash=hash_of(secret))
    if not (form := SaveForm(request.POST)).is_valid():
        return HttpResponseBadRequest()
    answers = {
        int(name): text.replace("\0", "")
        for name, text in request.POST.dict().items()
        if name.isascii() and name.isdecimal() and len(name) < 18
    }
    taking.save_answers(reading=reading, answers=answers, **form.cleaned_data)
    saved = dict(reading.answers.values_list("question_id", "text"))
    return JsonResponse({"seconds_left": reading.seconds_left, "answers": saved})


def shown(material: Material) -> dict[str, Any]:
    """The context of material.html. It holds nothing that the condition does not show."""
    if material.storyline:
        return {"entries": material.storyline.entries}
    if material.network:
        return {"graph": Graph(material.drawing())}
    return {"documents": material.collection.documents_by_date()}


def _participant(secret: str) -> Participant:
    return get_object_or_404(
        Participant.objects.select_related("study"), secret_hash=hash_of(secret)
    )


def _readings_in(study: Study) -> int:
    return min(study.readings_each, study.parts.exclude(questions=None).count())


def _ending(participant: Participant) -> dict[str, Any]:
    if not participant.is_pilot:
        return {
            "code": participant.study.completion_code or participant.code,
            "has_read": participant.readings.exists(),
            "was_late": participant.readings.filter(answers__late_text__gt="").exists(),
        }
    marker = Marker(participant.study)
    readings = participant.readings.select_related("part", "condition").prefetch_related("answers")
    return {
        "pilot": [
            (each, sum(bool(marker.verdict(a.question_id, a.key)) for a in each.answers.all()))
            for each in readings
        ]
    }
