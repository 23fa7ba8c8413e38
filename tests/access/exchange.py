import json

from tests.access import ACCOUNTS, MEMBERS, NOBODY, OWNER, READERS
from tests.access.workspace import NEWCOMER
from tests.examples import collection_bytes

HEIRS = {"stand_in_id": "{stand_in_id}", "heir_id": "{heir_id}"}
UPLOAD = {"files": collection_bytes(), "name": "New"}
NETWORK = {"format": "incident-network/1"}
SEARCH = {"q": "mill", "collection": "{collection_id}", "source": "Post", "since": "2021-01-01"}

RULES = {
    "GET projects/{project_id}/import/": OWNER,
    "POST api/projects/{project_id}/imports/": (OWNER, UPLOAD),
    "POST api/projects/{project_id}/previews/": (OWNER, UPLOAD),
    "POST jobs/{preview_id}/import/": OWNER,
    "POST api/jobs/{preview_id}/import/": OWNER,
    "GET projects/{project_id}/search/": (MEMBERS, {}, SEARCH),
    "POST projects/{project_id}/search/?collection={collection_id}": (
        OWNER,
        {"name": "Top ten", "top": 10},
    ),
    "POST projects/{project_id}/search/": (
        OWNER,
        {"name": "One", "take": "picked", "picked": "{document_id}"},
    ),
    "GET api/projects/{project_id}/search/": (MEMBERS, {}, SEARCH),
    "POST api/projects/{project_id}/selections/": (
        OWNER,
        SEARCH,
        {"name": "Top", "top": 1},
        {"name": "One", "documents": ["{document_id}"]},
    ),
    "GET collections/{collection_id}/near-duplicates/": MEMBERS,
    "GET api/collections/{collection_id}/near-duplicates/": MEMBERS,
    "GET collections/{collection_id}/export/": MEMBERS,
    "GET api/collections/{collection_id}/file/": MEMBERS,
    "GET api/collections/{collection_id}/export/": (MEMBERS, {}, {"as": "incidents.csv"}),
    "GET api/networks/{network_id}/file/": READERS,
    "GET api/networks/{network_id}/export/": READERS,
    "GET api/storylines/{storyline_id}/export/": READERS,
    "POST collections/{collection_id}/export/": (OWNER, {"file": json.dumps(NETWORK).encode()}),
    "POST api/collections/{collection_id}/additions/": (OWNER, NETWORK),
    "GET projects/{project_id}/archive/": OWNER,
    "POST projects/{project_id}/archive/": OWNER,
    "POST api/projects/{project_id}/archive/": OWNER,
    "POST projects/{project_id}/hand-over/": (OWNER, HEIRS),
    "POST api/projects/{project_id}/hand-over/": (OWNER, HEIRS),
    "POST projects/{project_id}/import/": (OWNER, UPLOAD),
    "GET api/networks/{work_id}/file/": OWNER,
    "GET api/networks/{work_id}/export/": OWNER,
    "GET set-up/{invitation_secret}/": NOBODY,
    "POST set-up/{invitation_secret}/": (NOBODY, NEWCOMER),
    "POST sample/": ACCOUNTS,
    "GET projects/restore/": ACCOUNTS,
    "POST projects/restore/": (ACCOUNTS, {"file": "{archive}"}),
    "POST api/archives/": (ACCOUNTS, {"file": "{archive}"}),
}
