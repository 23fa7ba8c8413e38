from tests.access import ACCOUNTS, MEMBERS, NOBODY, OWNER, READERS, REVIEWERS

GOLDS = {"collections": ["{collection_id}", "{second_id}"]}
EXPERIMENT = GOLDS | {"systems": ["story"], "objectives": ["sq_sim"]}
RUN = {"system": "weave", "model": "{model_id}", "seed": 1}
TUNED = {"system": "baseline", "parameters": {"cluster_threshold": 0.1}}
READING = {"q": "mill", "after": "2021-01-01", "page": 1, "incident": "i1", "passages": 1}
# Others' work is open only to the owner here, and the draft only through adjudication.

RULES = {
    "GET collections/{collection_id}/": MEMBERS,
    "POST collections/{collection_id}/": (
        REVIEWERS,
        {"system": "baseline", "cluster_threshold": 0.1},
        RUN,
    ),
    "GET collections/{collection_id}/compare/": (
        MEMBERS,
        {"network": "{network_id}", "reference": "{gold_id}"},
        {"network": "{work_id}"},
    ),
    "GET networks/{network_id}/": (READERS, {}, READING),
    "POST networks/{network_id}/delete/": REVIEWERS,
    "POST api/collections/{collection_id}/runs/": (REVIEWERS, RUN, TUNED),
    "GET networks/{network_id}/article/": (READERS, {"id": "a"}),
    "GET networks/{network_id}/suggestions/": READERS,
    "GET networks/{network_id}/graph.svg": READERS,
    "GET networks/{network_id}/offline.html": READERS,
    "GET projects/{project_id}/results/": READERS,
    "POST projects/{project_id}/results/": (REVIEWERS, {"system": "story"}),
    "GET projects/{project_id}/experiments/": READERS,
    "POST projects/{project_id}/experiments/": (REVIEWERS, EXPERIMENT),
    "GET experiments/{experiment_id}/": READERS,
    "GET projects/{project_id}/training/": READERS,
    "POST projects/{project_id}/training/": (REVIEWERS, GOLDS),
    "POST models/{model_id}/delete/": REVIEWERS,
    "POST api/projects/{project_id}/experiments/": (REVIEWERS, EXPERIMENT | {"seed": 1}),
    "GET api/jobs/{experiment_id}/tables/{file_name}": READERS,
    "GET api/projects/{project_id}/models/": READERS,
    "POST api/projects/{project_id}/models/": (REVIEWERS, GOLDS),
    "GET api/models/{model_id}/": READERS,
    "DELETE api/models/{model_id}/": REVIEWERS,
    "GET api/models/{model_id}/file/": READERS,
    "GET api/networks/{network_id}/": READERS,
    "DELETE api/networks/{network_id}/": REVIEWERS,
    "GET api/networks/{network_id}/incidents/": READERS,
    "GET api/networks/{network_id}/scores/": (READERS, {}, {"reference": "{gold_id}"}),
    "GET api/systems/": ACCOUNTS,
    "GET networks/{work_id}/": OWNER,
    "GET networks/{work_id}/offline.html": OWNER,
    "GET api/networks/{work_id}/incidents/": OWNER,
    "GET networks/{draft_id}/": NOBODY,
    "POST networks/{gold_id}/delete/": NOBODY,
    "DELETE api/networks/{work_id}/": NOBODY,
    "GET api/networks/{gold_id}/scores/": (OWNER, {"reference": "{work_id}"}),
}
