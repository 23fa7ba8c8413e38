from tests.access import CODERS, MEMBERS, OWNER, REVIEWERS

JUDGE = {"kind": "judge", "passage": "b#0", "answer": "no"}
GROUPED = [
    {"kind": "judge", "passages": ["b#0"], "answer": "yes"},
    {"kind": "group", "passage": "b#0", "incident": "shots"},
]
BATCH = {
    "kind": "batch",
    "key": "k",
    "seconds": 1,
    "decisions": [{"kind": "note", "passage": "b#0", "text": "Odd"}, *GROUPED],
}
SHARING = {
    "collections": ["{second_id}"],
    "members": ["{member_id}"],
    "overlap": 1,
    "overlap_share": 100,
}
SCOPE = {"step": 2, "assisted": "true"}
# Others' work is open only to the owner here. test_adjudication.py has the adjudicator open it.
UNBLINDED = OWNER

RULES = {
    "GET collections/{collection_id}/annotate/": CODERS,
    "GET collections/{collection_id}/step/{number}/": CODERS,
    "GET collections/{collection_id}/board/": CODERS,
    "POST collections/{collection_id}/assistance/": (REVIEWERS, {"run": "{network_id}"}),
    "POST collections/{collection_id}/finishing/": CODERS,
    "GET collections/{collection_id}/agreement/": (REVIEWERS, SCOPE),
    "GET collections/{collection_id}/disagreements/": (
        REVIEWERS,
        SCOPE | {"names": "true", "page": 1},
    ),
    "POST collections/{second_id}/unblinding/": (REVIEWERS, {"next": "/"}),
    "GET collections/{collection_id}/adjudication/": REVIEWERS,
    "POST collections/{collection_id}/adjudication/": REVIEWERS,
    "GET collections/{collection_id}/adjudication/step/{number}/": REVIEWERS,
    "GET collections/{collection_id}/adjudication/board/": REVIEWERS,
    "POST collections/{collection_id}/adjudication/gold/": UNBLINDED,
    "GET projects/{project_id}/team/": REVIEWERS,
    "POST projects/{project_id}/team/": (OWNER, SHARING),
    "POST projects/{project_id}/assignments/{assignment_id}/withdraw/": OWNER,
    "GET projects/{project_id}/agreement/": REVIEWERS,
    "GET projects/{project_id}/disagreements/": REVIEWERS,
    "GET api/collections/{collection_id}/workbench/": CODERS,
    "GET api/collections/{collection_id}/decisions/": CODERS,
    "POST api/collections/{collection_id}/decisions/": (CODERS, JUDGE, BATCH),
    "GET api/collections/{collection_id}/ranking/incidents/": CODERS,
    "GET api/collections/{collection_id}/ranking/pairs/": CODERS,
    "POST api/collections/{collection_id}/assistance/": (REVIEWERS, {"run": "{network_id}"}),
    "POST api/collections/{collection_id}/finishing/": (CODERS, {"finished": True}),
    "GET api/collections/{collection_id}/agreement/": REVIEWERS,
    "GET api/collections/{collection_id}/disagreements/": UNBLINDED,
    "GET api/collections/{collection_id}/labels/": UNBLINDED,
    "POST api/collections/{second_id}/unblinding/": REVIEWERS,
    "GET api/collections/{collection_id}/networks/": MEMBERS,
    "GET api/collections/{collection_id}/adjudication/": REVIEWERS,
    "POST api/collections/{collection_id}/adjudication/": REVIEWERS,
    "GET api/collections/{collection_id}/adjudication/workbench/": UNBLINDED,
    "GET api/collections/{collection_id}/adjudication/decisions/": UNBLINDED,
    "POST api/collections/{collection_id}/adjudication/decisions/": (UNBLINDED, JUDGE),
    "POST api/collections/{collection_id}/adjudication/gold/": (
        UNBLINDED,
        {"leave_ties_out": True},
    ),
    "GET api/projects/{project_id}/assignments/": CODERS,
    "POST api/projects/{project_id}/assignments/": (OWNER, SHARING),
    "DELETE api/projects/{project_id}/assignments/{assignment_id}/": OWNER,
    "GET api/projects/{project_id}/progress/": REVIEWERS,
    "GET api/projects/{project_id}/agreement/": REVIEWERS,
}
