from tests.access import MEMBERS, OWNER, READERS, REVIEWERS
from workspace.invitations import invite
from workspace.models import User

RULES = {
    "GET projects/{project_id}/": MEMBERS,
    "GET projects/{project_id}/settings/": OWNER,
    "POST projects/{project_id}/delete/": (OWNER, {"confirmed": "on"}),
    "GET projects/{project_id}/people/": MEMBERS,
    "POST projects/{project_id}/people/": (OWNER, {"role": "owner"}),
    "POST projects/{project_id}/people/{member_id}/": (OWNER, {"role": "owner"}),
    "POST projects/{project_id}/invitations/{invitation_id}/withdraw/": OWNER,
    "GET collections/{collection_id}/articles/": MEMBERS,
    "GET collections/{collection_id}/articles/{document_id}/": MEMBERS,
    "POST collections/{collection_id}/delete/": (OWNER, {"confirmed": "on"}),
    "GET jobs/{job_id}/": READERS,
    "POST jobs/{job_id}/cancel/": REVIEWERS,
    "GET api/projects/{project_id}/": MEMBERS,
    "PATCH api/projects/{project_id}/": (OWNER, {"name": "Renamed"}),
    "DELETE api/projects/{project_id}/": OWNER,
    "GET api/projects/{project_id}/members/": MEMBERS,
    "PATCH api/projects/{project_id}/members/{member_id}/": (OWNER, {"role": "owner"}),
    "DELETE api/projects/{project_id}/members/{member_id}/": OWNER,
    "GET api/projects/{project_id}/invitations/": OWNER,
    "POST api/projects/{project_id}/invitations/": (OWNER, {"role": "owner"}),
    "DELETE api/projects/{project_id}/invitations/{invitation_id}/": OWNER,
    "GET api/projects/{project_id}/collections/": MEMBERS,
    "GET api/projects/{project_id}/jobs/": READERS,
    "GET api/collections/{collection_id}/": MEMBERS,
    "DELETE api/collections/{collection_id}/": OWNER,
    "GET api/collections/{collection_id}/documents/": MEMBERS,
    "GET api/jobs/{job_id}/": READERS,
    "POST api/jobs/{job_id}/cancel/": REVIEWERS,
}


def ids(owner, collection, finish):
    bystander = User.objects.create_user("bystander")
    return {
        "member_id": owner.project.members.create(user=bystander, role="reader").pk,
        "invitation_id": invite(member=owner, role="reader")[0].pk,
        "document_id": collection.entries.first().document_id,
    }
