"""No input gives a server error: each part of each rule's request is made awkward in turn."""

import json
from dataclasses import replace

import pytest
from django.db import transaction

from tests.access.trials import AREAS, attempt, filled, rules_of
from tests.access.world import furnish

ODD_TEXT = [
    "",
    "\0",
    "-1",
    "nan",
    "1e999",
    "²",
    "9" * 30,
    "9" * 5000,
    "0001-01-01",
    "%_\\\"'*(\r\n",
]
# As JSON, since some of them have no other form.
ODD_JSON = [json.dumps(each) for each in ("", "\0", "\ud800", "nan", "x" * 5000, "0001-01-01")]
ODD_JSON += ["null", "true", "-1", "0", str(2**31), str(2**63), "9" * 400, "1e308", "1e999", "NaN"]
ODD_JSON += ["[]", "{}", "[null]", "[[]]", '{"\\udc00": 1}', "[" * 900 + "]" * 900, "[" * 100_000]
HOLE = "the odd value goes here"


@pytest.fixture
def ids(owner, finish):
    return furnish(owner, finish, "mill")


@pytest.fixture
def browser(owner, visit):
    client = visit(owner)
    client.raise_request_exception = False
    return client


def with_a_hole(value):
    """Each copy of a body that has HOLE in one place."""
    yield HOLE
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from (value | {key: each} for each in with_a_hole(inner))
    elif isinstance(value, list) and value:
        yield from ([each, *value[1:]] for each in with_a_hole(value[0]))


def fault(response):
    return response.status_code >= 500 and repr(response.exc_info and response.exc_info[1])[:200]


@pytest.mark.parametrize("area", AREAS)
def test_odd_values_in_json(area, ids, browser):
    faults = []
    for rule in rules_of(area):
        body = filled(rule.body, ids)
        if (
            not rule.is_api
            or rule.method not in ("POST", "PATCH")
            or body.keys() & {"file", "files"}
        ):
            continue
        for text in map(json.dumps, with_a_hole(body)):
            for odd in ODD_JSON:
                with transaction.atomic():
                    sent = text.replace(json.dumps(HOLE), odd)
                    path = filled(f"/{rule.route}", ids)
                    response = browser.generic(rule.method, path, sent, "application/json")
                    transaction.set_rollback(True)
                if error := fault(response):
                    faults.append(f"{rule.route} {sent[:200]}: {error}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("area", AREAS)
def test_odd_values_in_paths_queries_and_forms(area, ids, browser):
    faults = []
    for rule in rules_of(area):
        trials = [(rule, ids | {name: odd}) for name in rule.ids_in_path for odd in (0, 2**63)]
        if rule.method == "GET" or not rule.is_api:
            changed = (rule.body | {name: odd} for name in rule.body for odd in ODD_TEXT)
            trials += [(replace(rule, body=body), ids) for body in changed]
        for trial, values in trials:
            if error := fault(attempt(browser, trial, values).response):
                faults.append(f"{trial}: {error}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/", {"HX-Request": "true", "HX-Current-URL": "http://["}, 400),
        ("/api/projects/", {"Authorization": "Bearer \0é"}, 401),
    ],
)
def test_odd_headers(db, client, path, headers, status):
    assert client.get(path, headers=headers).status_code == status
