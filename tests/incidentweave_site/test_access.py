"""Every route that names something in a project, tried by each role and by strangers."""

import re
from importlib import import_module
from pkgutil import iter_modules

import pytest
from django.contrib.admindocs.views import extract_views_from_urlpatterns
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from incidentweave_site.urls import urlpatterns
from tests import access
from tests.examples import collection_bytes
from threading_app.runs import start_run

AREAS = [import_module(f"tests.access.{each.name}") for each in iter_modules(access.__path__)]
RULES = {rule: who for area in AREAS for rule, who in area.RULES.items()}


def test_every_route_into_a_project_has_a_rule():
    routes = {
        re.sub(r"<\w+:(\w+)>", r"{\1}", route)
        for _, route, *_ in extract_views_from_urlpatterns(urlpatterns)
        if re.search(r"<int:(?!token)\w+_id>", route)
    }
    assert routes == {rule.split()[1].partition("?")[0] for rule in RULES}


def ids_for(rule, owner, collection, finish):
    job = finish(start_run(member=owner, collection=collection))
    area = next(each for each in AREAS if rule in each.RULES)
    return {
        "project_id": owner.project_id,
        "collection_id": collection.pk,
        "network_id": job.result["network"],
        "job_id": job.pk,
        **(area.ids(owner, collection, finish) if hasattr(area, "ids") else {}),
    }


@pytest.mark.parametrize("rule", RULES)
def test_rule(rule, owner, collection, finish, outsider, add_member, visit, client):
    method, route = rule.format(**ids_for(rule, owner, collection, finish)).split()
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

    for role in access.MEMBERS:
        status = attempt(visit(owner if role == "owner" else add_member(role))).status_code
        assert status < 400 if role in allowed else status in (403, 404), (role, status)
    assert attempt(visit(outsider)).status_code == 404
    signed_out = attempt(client)
    assert signed_out.status_code == 401 if is_api else signed_out.url.startswith("/sign-in/")
