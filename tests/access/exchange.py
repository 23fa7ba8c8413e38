from tests.access import MEMBERS, OWNER, READERS

RULES = {
    "GET projects/{project_id}/import/": OWNER,
    "UPLOAD api/projects/{project_id}/imports/": OWNER,
    "GET api/collections/{collection_id}/file/": MEMBERS,
    "GET api/networks/{network_id}/file/": READERS,
}
