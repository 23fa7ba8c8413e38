"""A project with a row in every table, and a finished job of every kind."""

from django.core.files.base import ContentFile
from django.db import models

from annotation.adjudication.draft import take_majority
from annotation.adjudication.gold import freeze
from annotation.decisions import decide
from exchange.archive import tables
from exchange.previews import start_preview
from incidentweave.formats.collection_json import encode_collection
from tests.examples import collection_bytes, harvest_news
from threading_app.experiments import start_experiment
from threading_app.runs import start_run
from threading_app.storylines.comparisons import start_comparison
from threading_app.storylines.runs import start_storyline
from threading_app.training import start_training
from workspace.models import User

SECRET = "never-in-an-archive"
TIMELINES = [{"name": "desk", "entries": [{"date": "2021-05-01", "text": ["The mill burns."]}]}]
DECISIONS = [
    {"kind": "judge", "passage": "a#0", "answer": "yes"},
    {"kind": "group", "passage": "a#0", "incident": "fire"},
]


def fill(fixture):
    owner, annotator, finish, import_files = map(
        fixture, ["owner", "annotator", "finish", "import_files"]
    )
    for _ in range(2):
        import_files(collection_bytes(timelines=TIMELINES))
    collection = owner.project.collections.get()
    corpus = import_files(*(encode_collection(harvest_news(seed)) for seed in range(2)))
    ids = [each["id"] for each in corpus.result["collections"]]
    model = finish(start_training(member=owner, collections=ids)).result["model"]
    jobs = [
        start_run(member=owner, collection=collection, given_relevant=True, model=model),
        start_experiment(member=owner, collections=ids, systems=["story"], objectives=["sq_sim"]),
        start_storyline(member=owner, collection=collection, system="random"),
        start_comparison(member=owner, systems=("random",)),
        start_preview(member=owner, files=[ContentFile(b"A mill.", "a.txt")]),
    ]
    assert [finish(job).error for job in jobs] == [""] * len(jobs)
    for member in owner, annotator:
        for decision in DECISIONS:
            decide(member=member, collection=collection, **decision)
    take_majority(member=owner, collection=collection)
    freeze(member=owner, collection=collection, leave_ties_out=True)
    for table in tables.project_tables():
        if not tables.rows_in(owner.project, table).exists():
            _add_any_row(table, owner)
    return owner


def _add_any_row(table, owner):
    values = {}
    for field in tables.columns(table)[1:]:
        if field.related_model is User:
            values[field.name] = owner.user
        elif field.is_relation:
            values[field.name] = tables.rows_in(owner.project, field.related_model).last()
        elif tables.is_secret(field):
            values[field.name] = SECRET
        elif not (field.has_default() or field.null or isinstance(field, models.DateTimeField)):
            values[field.name] = field.choices[0][0] if field.choices else field.to_python("1")
    table._base_manager.create(**values)
