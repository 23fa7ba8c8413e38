from django.core.files.base import ContentFile

from exchange.archive.people import create_stand_in
from exchange.previews import start_preview
from tests.access import MEMBERS, OWNER, READERS
from tests.news_files import written

# `ids` gives these numbers to a stand-in and a member.
HEIRS = {"stand_in_id": 901, "heir_id": 902}

RULES = {
    "GET projects/{project_id}/import/": OWNER,
    "UPLOAD api/projects/{project_id}/imports/": OWNER,
    "UPLOAD api/projects/{project_id}/previews/": OWNER,
    "POST jobs/{job_id}/import/": OWNER,
    "POST api/jobs/{job_id}/import/": OWNER,
    "GET projects/{project_id}/search/": MEMBERS,
    "POST projects/{project_id}/search/": (OWNER, {"name": "Top ten"}),
    "GET api/projects/{project_id}/search/": MEMBERS,
    "POST api/projects/{project_id}/selections/": (OWNER, {"q": "mill"}),
    "GET collections/{collection_id}/near-duplicates/": MEMBERS,
    "GET api/collections/{collection_id}/near-duplicates/": MEMBERS,
    "GET collections/{collection_id}/export/": MEMBERS,
    "GET api/collections/{collection_id}/file/": MEMBERS,
    "GET api/collections/{collection_id}/export/": MEMBERS,
    "GET api/networks/{network_id}/file/": READERS,
    "GET api/networks/{network_id}/export/": READERS,
    "GET api/storylines/{storyline_id}/export/": READERS,
    "POST collections/{collection_id}/export/": OWNER,
    "POST api/collections/{collection_id}/additions/": (OWNER, {"format": "incident-network/1"}),
    "GET projects/{project_id}/archive/": OWNER,
    "POST projects/{project_id}/archive/": OWNER,
    "POST api/projects/{project_id}/archive/": OWNER,
    "POST projects/{project_id}/hand-over/": (OWNER, HEIRS),
    "POST api/projects/{project_id}/hand-over/": (OWNER, HEIRS),
}


def ids(owner, collection, finish):
    members = owner.project.members
    members.create(pk=HEIRS["stand_in_id"], user=create_stand_in("ana"), role="annotator")
    heir = type(owner.user).objects.create_user("ana")
    members.create(pk=HEIRS["heir_id"], user=heir, role="annotator")
    files = [ContentFile(written("news.csv"), "news.csv")]
    storyline = collection.storylines.create(entries=[{"date": "2021-05-01", "text": ["Fire."]}])
    preview = finish(start_preview(member=owner, files=files))
    return {"job_id": preview.pk, "storyline_id": storyline.pk}
