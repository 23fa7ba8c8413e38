from tests.access import ACCOUNTS, CODERS, MEMBERS, NOBODY, OWNER, READERS, REVIEWERS

LINE = {"key": "k", "id": "a", "date": "2021-05-01", "text": "The mill burned."}
RUN = {
    "system": "weave",
    "dates": 2,
    "words": 50,
    "seed": 1,
    "start": "2021-05-01",
    "end": "2021-06-01",
}
COMPARISON = {"collections": ["{collection_id}"], "systems": ["random"], "margin": 0}

# The reference is the owner's, and finished. The unfinished one is a coder's.
RULES = {
    "GET collections/{collection_id}/storylines/": MEMBERS,
    "POST collections/{collection_id}/storylines/": (REVIEWERS, RUN),
    "POST collections/{collection_id}/references/": CODERS,
    "GET storylines/{storyline_id}/": (
        READERS,
        {"network": "{network_id}"},
        {"network": "{work_id}"},
    ),
    "GET storylines/{reference_id}/beside/": (
        READERS,
        {"other": "{storyline_id}"},
        {"other": "{unfinished_id}"},
    ),
    "GET storylines/{storyline_id}/offline/": (READERS, {"sentences": 1}),
    "GET storylines/{reference_id}/edit/": (
        OWNER,
        {"day": "2021-05-01", "search": "mill", "page": 1},
    ),
    "POST storylines/{reference_id}/edit/": (OWNER, {"name": "Renamed"}),
    "POST storylines/{reference_id}/copy/": REVIEWERS,
    "POST storylines/{reference_id}/delete/": OWNER,
    "GET projects/{project_id}/storyline-comparisons/": READERS,
    "POST projects/{project_id}/storyline-comparisons/": (REVIEWERS, COMPARISON),
    "GET storyline-comparisons/{comparison_id}/": READERS,
    "GET api/collections/{collection_id}/storylines/": MEMBERS,
    "POST api/collections/{collection_id}/storylines/": (REVIEWERS, RUN),
    "POST api/collections/{collection_id}/references/": CODERS,
    "GET api/storylines/{reference_id}/": READERS,
    "PATCH api/storylines/{reference_id}/": (OWNER, {"name": "Renamed"}),
    "DELETE api/storylines/{reference_id}/": OWNER,
    "GET api/storylines/{reference_id}/file/": (READERS, {"sentences": 1}),
    "GET api/storylines/{reference_id}/lines/": OWNER,
    "POST api/storylines/{reference_id}/lines/": (OWNER, LINE),
    "GET api/storylines/{reference_id}/scores/": (READERS, {"reference": "{storyline_id}"}),
    "POST api/projects/{project_id}/storyline-comparisons/": (REVIEWERS, COMPARISON),
    "GET api/storyline-systems/": ACCOUNTS,
    "POST api/collections/{collection_id}/references/?copying": (
        REVIEWERS,
        {"copy_of": "{storyline_id}"},
    ),
    "GET storylines/{unfinished_id}/": NOBODY,
    "GET api/storylines/{unfinished_id}/file/": NOBODY,
    "GET api/storylines/{storyline_id}/scores/": (NOBODY, {"reference": "{unfinished_id}"}),
}
