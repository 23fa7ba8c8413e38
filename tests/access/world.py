"""A project with a row for every id that a route takes."""

import json

from django.core.files.base import ContentFile

from annotation.adjudication.draft import take_majority
from annotation.assignments import assign
from annotation.decisions import decide
from calibration import taking
from calibration.designs import build_study
from calibration.studies import set_state
from exchange.archive.people import create_stand_in
from exchange.archive.writing import write_archive
from exchange.imports import start_import
from exchange.previews import start_preview
from incidentweave.formats.collection_json import encode_collection
from tests.examples import STUDY_QUESTIONS, collection_data, harvest_news
from tests.news_files import written
from threading_app.runs import start_run
from threading_app.storylines.references import change_reference, start_reference
from workspace.invitations import invite
from workspace.models import User
from workspace.resets import start_reset
from workspace.tokens import create_token

BLIND = "blind-work"
GOLD = "Gold fire"
CODING = [
    {"kind": "judge", "passage": "a#0", "answer": "yes"},
    {"kind": "group", "passage": "a#0", "incident": "fire"},
    {"kind": "name", "incident": "fire", "label": BLIND},
    {"kind": "note", "passage": "a#0", "text": BLIND},
]
ENTRIES = [{"date": "2021-05-01", "text": ["Fire."]}]


def furnish(owner, finish, mark):
    """Returns the ids and secrets, by name. `mark` is in every name and passage."""
    project = owner.project

    def add(name, role):
        return project.members.create(user=User.objects.create_user(f"{name}-{mark}"), role=role)

    def import_file(content):
        job = finish(start_import(member=owner, files=[ContentFile(content, f"{mark}.json")]))
        return project.collections.get(pk=job.result["collections"][0]["id"])

    def ended_job(kind):
        details = {"title": mark, "state": "done", "result": {"tables": []}}
        return project.jobs.create(kind=kind, started_by=owner.user, **details).pk

    data = collection_data(name=mark, timelines=[{"name": mark, "entries": ENTRIES}])
    for document in data["documents"]:
        document["title"] += f" {mark}"
        document["passages"] = [f"{each} {mark}" for each in document["passages"]]
    collection = import_file(json.dumps(data).encode())
    second = import_file(encode_collection(harvest_news(0)))
    run = finish(start_run(member=owner, collection=collection, system="baseline"))
    coder, heir = add("coder", "annotator"), add("heir", "annotator")
    for decision in CODING:
        decide(member=coder, collection=collection, **decision)
    take_majority(member=owner, collection=collection)
    [assignment] = assign(member=owner, collections=[collection.pk], members=[coder.pk], overlap=1)
    reference = start_reference(member=owner, collection=collection, name=mark)
    change_reference(member=owner, reference=reference, is_finished=True)
    report = {"key": "", "title": "", "note": ""}
    model = project.trained_models.create(name=mark, trained_on=[], report=report, content=b"")
    invitation, invitation_secret = invite(member=owner, role="reader")
    news = ContentFile(written("news.csv"), f"{mark}.csv")
    with write_archive(member=owner) as file:
        archive = file.read()
    return {
        "archive": archive,
        "project_id": project.pk,
        "member_id": coder.pk,
        "heir_id": heir.pk,
        "stand_in_id": project.members.create(user=create_stand_in(mark), role="annotator").pk,
        "invitation_id": invitation.pk,
        "invitation_secret": invitation_secret,
        "reset_secret": start_reset(member=owner, other_id=heir.pk)[1],
        "token_id": create_token(user=owner.user, name=mark)[0].pk,
        "collection_id": collection.pk,
        "second_id": second.pk,
        "document_id": collection.entries.first().document_id,
        "assignment_id": assignment.pk,
        "network_id": run.result["network"],
        "gold_id": collection.networks.get(kind="gold").pk,
        "work_id": collection.networks.get(author=coder.user).pk,
        "draft_id": collection.networks.get(kind="draft").pk,
        "job_id": run.pk,
        "queued_id": start_run(member=owner, collection=second, system="baseline").pk,
        "preview_id": finish(start_preview(member=owner, files=[news])).pk,
        "experiment_id": ended_job("experiment"),
        "comparison_id": ended_job("storyline-comparison"),
        "model_id": model.pk,
        "storyline_id": collection.storylines.get(kind="imported").pk,
        "reference_id": reference.pk,
        "unfinished_id": start_reference(member=coder, collection=collection, name=BLIND).pk,
        "number": 1,
        "file_name": "tables.tex",
        **_studies(owner, collection, mark),
    }


def _studies(owner, collection, mark):
    design = {"collection": collection.pk, "questions": STUDY_QUESTIONS, "similarities": [1]}
    draft, study = (build_study(member=owner, name=mark, collections=[design]) for _ in range(2))
    set_state(member=owner, study=study, state="open")
    secret, part = taking.join(study=study), draft.parts.get()
    participant, asked = study.participants.get(), study.parts.get().questions.first()
    taking.finish_practice(participant=participant)
    reading = taking.current_reading(participant)
    taking.start_reading(reading=reading)
    taking.save_answers(reading=reading, answers={asked.pk: "barn"}, typed_at=1)
    return {
        "study_id": draft.pk,
        "part_id": part.pk,
        "question_id": part.questions.first().pk,
        "condition_id": part.conditions.last().pk,
        "pilot_secret": taking.start_pilot(member=owner, study=draft),
        "open_study_id": study.pk,
        "study_secret": study.link_secret,
        "participant_id": participant.pk,
        "participant_secret": secret,
        "reading_id": reading.pk,
        "asked_id": asked.pk,
    }
