from tests.access import MEMBERS, READERS, REVIEWERS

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
    "GET api/networks/{network_id}/": READERS,
    "DELETE api/networks/{network_id}/": REVIEWERS,
    "GET api/networks/{network_id}/scores/": READERS,
}
