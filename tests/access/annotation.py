from annotation.adjudication.draft import take_majority
from annotation.assignments import assign
from annotation.decisions import decide
from tests.access import CODERS, MEMBERS, OWNER, REVIEWERS
from workspace.models import User

# The id of a run, a collection and a member. It is fixed so that a rule can name it.
KNOWN_ID = 9000
JUDGE = {"kind": "judge", "passage": "a#0", "answer": "no"}
# Others' work is open only to the owner here. test_adjudication.py has the adjudicator open it.
UNBLINDED = OWNER

RULES = {
    "GET collections/{collection_id}/annotate/": CODERS,
    "GET collections/{collection_id}/step/{number}/": CODERS,
    "GET collections/{collection_id}/board/": CODERS,
    "POST collections/{collection_id}/assistance/": (REVIEWERS, {"run": KNOWN_ID}),
    "POST collections/{collection_id}/finishing/": CODERS,
    "GET collections/{collection_id}/agreement/": REVIEWERS,
    "GET collections/{collection_id}/disagreements/": REVIEWERS,
    "POST collections/{collection_id}/unblinding/": REVIEWERS,
    "GET collections/{collection_id}/adjudication/": REVIEWERS,
    "POST collections/{collection_id}/adjudication/": REVIEWERS,
    "GET collections/{collection_id}/adjudication/step/{number}/": REVIEWERS,
    "GET collections/{collection_id}/adjudication/board/": REVIEWERS,
    "POST collections/{collection_id}/adjudication/gold/": UNBLINDED,
    "GET projects/{project_id}/team/": REVIEWERS,
    "POST projects/{project_id}/team/": OWNER,
    "POST projects/{project_id}/assignments/{assignment_id}/withdraw/": OWNER,
    "GET projects/{project_id}/agreement/": REVIEWERS,
    "GET projects/{project_id}/disagreements/": REVIEWERS,
    "GET api/collections/{collection_id}/workbench/": CODERS,
    "GET api/collections/{collection_id}/decisions/": CODERS,
    "POST api/collections/{collection_id}/decisions/": (CODERS, JUDGE),
    "GET api/collections/{collection_id}/ranking/incidents/": CODERS,
    "GET api/collections/{collection_id}/ranking/pairs/": CODERS,
    "POST api/collections/{collection_id}/assistance/": (REVIEWERS, {"run": KNOWN_ID}),
    "POST api/collections/{collection_id}/finishing/": (CODERS, {"finished": True}),
    "GET api/collections/{collection_id}/agreement/": REVIEWERS,
    "GET api/collections/{collection_id}/disagreements/": UNBLINDED,
    "GET api/collections/{collection_id}/labels/": UNBLINDED,
    "POST api/collections/{collection_id}/unblinding/": REVIEWERS,
    "GET api/collections/{collection_id}/networks/": MEMBERS,
    "GET api/collections/{collection_id}/adjudication/": REVIEWERS,
    "POST api/collections/{collection_id}/adjudication/": REVIEWERS,
    "GET api/collections/{collection_id}/adjudication/workbench/": UNBLINDED,
    "GET api/collections/{collection_id}/adjudication/decisions/": UNBLINDED,
    "POST api/collections/{collection_id}/adjudication/decisions/": (UNBLINDED, JUDGE),
    "POST api/collections/{collection_id}/adjudication/gold/": UNBLINDED,
    "GET api/projects/{project_id}/assignments/": CODERS,
    "POST api/projects/{project_id}/assignments/": (
        OWNER,
        {"collections": [KNOWN_ID], "members": [KNOWN_ID], "overlap": 1},
    ),
    "DELETE api/projects/{project_id}/assignments/{assignment_id}/": OWNER,
    "GET api/projects/{project_id}/progress/": REVIEWERS,
    "GET api/projects/{project_id}/agreement/": REVIEWERS,
}


def ids(owner, collection, finish):
    project = owner.project
    collection.networks.create(pk=KNOWN_ID, kind="run", system="baseline", pair_coverage="all")
    project.collections.create(pk=KNOWN_ID, name="other", document_count=0, passage_count=0)
    coder = project.members.create(
        pk=KNOWN_ID, user=User.objects.create_user("coder"), role="annotator"
    )
    decide(member=coder, collection=collection, **JUDGE)
    take_majority(member=owner, collection=collection)
    [given] = assign(member=owner, collections=[collection.pk], members=[coder.pk], overlap=1)
    return {"number": 1, "assignment_id": given.pk}
