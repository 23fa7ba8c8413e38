from tests.access import CODERS, MEMBERS, READERS, REVIEWERS

RULES = {
    "GET collections/{collection_id}/step/{number}/": CODERS,
    "GET collections/{collection_id}/agreement/": REVIEWERS,
    "POST collections/{collection_id}/unblinding/": REVIEWERS,
    "GET api/collections/{collection_id}/workbench/": CODERS,
    "POST api/collections/{collection_id}/decisions/": (
        CODERS,
        {"kind": "judge", "passage": "a#0", "answer": "no"},
    ),
    "GET api/collections/{collection_id}/agreement/": REVIEWERS,
    "POST api/collections/{collection_id}/unblinding/": REVIEWERS,
    "GET api/collections/{collection_id}/networks/": MEMBERS,
    "GET api/networks/{network_id}/incidents/": READERS,
}


def ids(owner, collection, finish):
    return {"number": 1}
