from django.core.files.base import ContentFile

from exchange.imports import start_import
from tests.access import MEMBERS, READERS, REVIEWERS
from tests.examples import collection_bytes

RULES = {
    "GET collections/{collection_id}/": MEMBERS,
    "POST collections/{collection_id}/": (
        REVIEWERS,
        {"system": "baseline", "cluster_threshold": 0.1},
    ),
    "GET collections/{collection_id}/compare/": MEMBERS,
    "GET networks/{network_id}/": READERS,
    "POST networks/{network_id}/delete/": REVIEWERS,
    "POST api/collections/{collection_id}/runs/": REVIEWERS,
    "GET networks/{network_id}/article/?id=a": READERS,
    "GET networks/{network_id}/suggestions/": READERS,
    "GET networks/{network_id}/graph.svg": READERS,
    "GET networks/{network_id}/offline.html": READERS,
    "GET projects/{project_id}/results/": READERS,
    "POST projects/{project_id}/results/": (REVIEWERS, {"system": "story"}),
    "GET projects/{project_id}/experiments/": READERS,
    "POST projects/{project_id}/experiments/": REVIEWERS,
    "GET experiments/{job_id}/": READERS,
    "GET projects/{project_id}/training/": READERS,
    "POST projects/{project_id}/training/": REVIEWERS,
    "POST models/{model_id}/delete/": REVIEWERS,
    "POST api/projects/{project_id}/experiments/": REVIEWERS,
    "GET api/jobs/{job_id}/tables/{file_name}": READERS,
    "GET api/projects/{project_id}/models/": READERS,
    "POST api/projects/{project_id}/models/": REVIEWERS,
    "GET api/models/{model_id}/": READERS,
    "DELETE api/models/{model_id}/": REVIEWERS,
    "GET api/models/{model_id}/file/": READERS,
    "GET api/networks/{network_id}/": READERS,
    "DELETE api/networks/{network_id}/": REVIEWERS,
    "GET api/networks/{network_id}/incidents/": READERS,
    "GET api/networks/{network_id}/scores/": READERS,
}


def ids(owner, collection, finish):
    finish(start_import(member=owner, files=[ContentFile(collection_bytes(name="b"), "b.json")]))
    model = owner.project.trained_models.create(
        name="Model", trained_on=[], report={"key": "", "title": "", "note": ""}, content=b""
    )
    job = owner.project.jobs.create(
        kind="experiment", started_by=owner.user, state="done", result={"tables": []}
    )
    return {"model_id": model.pk, "job_id": job.pk, "file_name": "tables.tex"}
