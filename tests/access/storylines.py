from tests.access import CODERS, MEMBERS, OWNER, READERS, REVIEWERS
from threading_app.storylines.references import change_reference, start_reference

LINE = {"key": "k", "id": "a", "date": "2021-05-01", "text": "The mill burned."}

# The storyline is a finished reference by the owner. Runs and drafts are in test_storylines.py.
RULES = {
    "GET collections/{collection_id}/storylines/": MEMBERS,
    "POST collections/{collection_id}/storylines/": (REVIEWERS, {"system": "weave"}),
    "POST collections/{collection_id}/references/": CODERS,
    "GET storylines/{storyline_id}/": READERS,
    "GET storylines/{storyline_id}/beside/": READERS,
    "GET storylines/{storyline_id}/offline/": READERS,
    "GET storylines/{storyline_id}/edit/": OWNER,
    "POST storylines/{storyline_id}/edit/": OWNER,
    "POST storylines/{storyline_id}/copy/": REVIEWERS,
    "POST storylines/{storyline_id}/delete/": OWNER,
    "GET projects/{project_id}/storyline-comparisons/": READERS,
    "POST projects/{project_id}/storyline-comparisons/": REVIEWERS,
    "GET storyline-comparisons/{job_id}/": READERS,
    "GET api/collections/{collection_id}/storylines/": MEMBERS,
    "POST api/collections/{collection_id}/storylines/": REVIEWERS,
    "POST api/collections/{collection_id}/references/": CODERS,
    "GET api/storylines/{storyline_id}/": READERS,
    "PATCH api/storylines/{storyline_id}/": OWNER,
    "DELETE api/storylines/{storyline_id}/": OWNER,
    "GET api/storylines/{storyline_id}/file/": READERS,
    "GET api/storylines/{storyline_id}/lines/": OWNER,
    "POST api/storylines/{storyline_id}/lines/": (OWNER, LINE),
    "GET api/storylines/{storyline_id}/scores/": READERS,
    "POST api/projects/{project_id}/storyline-comparisons/": REVIEWERS,
}


def ids(owner, collection, finish):
    reference = start_reference(member=owner, collection=collection)
    change_reference(member=owner, reference=reference, is_finished=True)
    entries = [{"date": "2021-05-01", "text": ["Fire."]}]
    collection.storylines.create(entries=entries, word_count=1)
    job = owner.project.jobs.create(
        kind="storyline-comparison", started_by=owner.user, state="done", result={"tables": []}
    )
    return {"storyline_id": reference.pk, "job_id": job.pk}
