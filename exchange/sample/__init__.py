"""The sample project. Its articles are fiction, and its gold and label sets are model-labelled."""

import json
from pathlib import Path

from django.db import transaction
from django.utils import timezone

from annotation.models import NetworkKind
from annotation.networks import store_network
from calibration.designs import build_study
from calibration.models import StudyState
from calibration.studies import set_state
from exchange.imports import IMPORT, stage_with_gold
from incidentweave.formats.collection_json import read_collection
from incidentweave.formats.network_json import read_network
from incidentweave.progress import silent
from threading_app.runs import start_run
from workspace.collections import publish_collections
from workspace.models import Collection, JobState, Member, User
from workspace.projects import create_project

FOLDER = Path(__file__).parent
COLLECTION_FILE = FOLDER / "port-averne.json"
LABEL_SETS = {"Label set A": FOLDER / "labels-a.json", "Label set B": FOLDER / "labels-b.json"}


@transaction.atomic
def create_sample(*, user: User) -> Collection:
    """Small enough to store at once. Its run is a real one, which the worker does next."""
    member = create_project(
        user=user, name="Sample", guidelines=(FOLDER / "guidelines.txt").read_text(), is_sample=True
    )
    job = member.project.jobs.create(
        kind=IMPORT.name, title="Import the sample", started_by=user, state=JobState.DONE
    )
    collection = stage_with_gold(job=job, source=read_collection(COLLECTION_FILE), progress=silent)
    for name, path in LABEL_SETS.items():
        store_network(
            collection=collection, source=read_network(path), kind=NetworkKind.LABEL_SET, name=name
        )
    job.result, job.progress, job.finished_at = publish_collections(job), 1, timezone.now()
    job.save()
    start_run(member=member, collection=collection, given_relevant=True)
    _open_study(member, collection)
    return collection


def _open_study(member: Member, collection: Collection) -> None:
    """It has questions and conditions, and no results until someone takes it."""
    design = json.loads((FOLDER / "study.json").read_text())
    name = design.pop("name")
    study = build_study(
        member=member, name=name, collections=[design | {"collection": collection.pk}]
    )
    set_state(member=member, study=study, state=StudyState.OPEN)
