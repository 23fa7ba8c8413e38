"""Every route that names something in a project, tried by each role and by strangers."""

import re

import pytest
from django.contrib.admindocs.views import extract_views_from_urlpatterns
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from incidentweave_site.urls import urlpatterns
from tests.examples import collection_bytes
from threading_app.runs import start_run
from workspace.invitations import invite

OWNER = {"owner"}
REVIEWERS = OWNER | {"adjudicator"}
CODERS = REVIEWERS | {"annotator"}
READERS = REVIEWERS | {"reader"}
MEMBERS = CODERS | READERS
PARAMETERS = {"cluster_threshold": 0.1, "link_threshold": 0, "max_links_in": 5}

# "METHOD route": who may, or who may and a valid body.
RULES = {
    "GET projects/{project_id}/": MEMBERS,
    "GET projects/{project_id}/settings/": OWNER,
    "POST projects/{project_id}/delete/": (OWNER, {"confirmed": "on"}),
    "GET projects/{project_id}/people/": MEMBERS,
    "POST projects/{project_id}/people/": (OWNER, {"role": "owner"}),
    "POST projects/{project_id}/people/{member_id}/": (OWNER, {"role": "owner"}),
    "POST projects/{project_id}/invitations/{invitation_id}/withdraw/": OWNER,
    "GET projects/{project_id}/import/": OWNER,
    "GET collections/{collection_id}/": MEMBERS,
    "POST collections/{collection_id}/": (REVIEWERS, PARAMETERS),
    "GET collections/{collection_id}/articles/": MEMBERS,
    "GET collections/{collection_id}/articles/{document_id}/": MEMBERS,
    "POST collections/{collection_id}/delete/": (OWNER, {"confirmed": "on"}),
    "GET collections/{collection_id}/step/{number}/": CODERS,
    "GET collections/{collection_id}/agreement/": REVIEWERS,
    "POST collections/{collection_id}/unblinding/": REVIEWERS,
    "GET collections/{collection_id}/compare/": MEMBERS,
    "GET networks/{network_id}/": READERS,
    "POST networks/{network_id}/delete/": REVIEWERS,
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
    "UPLOAD api/projects/{project_id}/imports/": OWNER,
    "GET api/collections/{collection_id}/": MEMBERS,
    "DELETE api/collections/{collection_id}/": OWNER,
    "GET api/collections/{collection_id}/documents/": MEMBERS,
    "GET api/collections/{collection_id}/file/": MEMBERS,
    "GET api/collections/{collection_id}/workbench/": CODERS,
    "POST api/collections/{collection_id}/decisions/": (
        CODERS,
        {"kind": "judge", "passage": "a#0", "answer": "no"},
    ),
    "GET api/collections/{collection_id}/agreement/": REVIEWERS,
    "POST api/collections/{collection_id}/unblinding/": REVIEWERS,
    "GET api/collections/{collection_id}/networks/": MEMBERS,
    "POST api/collections/{collection_id}/runs/": REVIEWERS,
    "GET api/networks/{network_id}/": READERS,
    "DELETE api/networks/{network_id}/": REVIEWERS,
    "GET api/networks/{network_id}/incidents/": READERS,
    "GET api/networks/{network_id}/scores/": READERS,
    "GET api/networks/{network_id}/file/": READERS,
    "GET api/jobs/{job_id}/": READERS,
    "POST api/jobs/{job_id}/cancel/": REVIEWERS,
}


def test_every_route_into_a_project_has_a_rule():
    routes = {
        re.sub(r"<int:(\w+)>", r"{\1}", route)
        for _, route, *_ in extract_views_from_urlpatterns(urlpatterns)
        if re.search("<int:(project|collection|network|job)_id>", route)
    }
    assert routes == {rule.split()[1] for rule in RULES}


@pytest.fixture
def ids(owner, collection, add_member, finish):
    job = finish(start_run(member=owner, collection=collection))
    return {
        "project_id": owner.project_id,
        "member_id": add_member("reader", "bystander").pk,
        "invitation_id": invite(member=owner, role="reader")[0].pk,
        "collection_id": collection.pk,
        "document_id": collection.entries.first().document_id,
        "network_id": job.result["network"],
        "job_id": job.pk,
        "number": 1,
    }


@pytest.mark.parametrize("rule", RULES)
def test_rule(rule, ids, owner, outsider, add_member, visit, client):
    method, route = rule.format(**ids).split()
    allowed, body = RULES[rule] if isinstance(RULES[rule], tuple) else (RULES[rule], {})
    is_api = route.startswith("api/")

    def attempt(client):
        with transaction.atomic():
            if method == "UPLOAD":
                file = SimpleUploadedFile("a.json", collection_bytes())
                response = client.post(f"/{route}", {"files": file})
            else:
                as_json = {"content_type": "application/json"} if is_api and method != "GET" else {}
                response = getattr(client, method.lower())(f"/{route}", body, **as_json)
            transaction.set_rollback(True)
        return response

    for role in MEMBERS:
        status = attempt(visit(owner if role == "owner" else add_member(role))).status_code
        assert status < 400 if role in allowed else status in (403, 404), (role, status)
    assert attempt(visit(outsider)).status_code == 404
    signed_out = attempt(client)
    assert signed_out.status_code == 401 if is_api else signed_out.url.startswith("/sign-in/")
