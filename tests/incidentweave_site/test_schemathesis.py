"""What schemathesis makes of the OpenAPI schema, valid or not, gives no server error."""

import pytest
import requests
import schemathesis
from django.db import transaction
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode

from tests.access.trials import PLACEHOLDER, filled, rules_of, shape
from tests.access.world import furnish

# Operations with no body have little to vary.
EXAMPLES = {True: 15, False: 4}


@pytest.mark.parametrize("mode", GenerationMode, ids=lambda mode: mode.value)
def test_no_operation_gives_a_server_error(mode, owner, finish, visit):
    ids, client = furnish(owner, finish, "mill"), visit(owner)
    schema = schemathesis.openapi.from_dict(client.get("/api/schema/?format=json").json())
    rules = {(each.method, shape(each.route)): each for each in reversed([*rules_of()])}
    statuses = set()

    for operation in (each.ok() for each in schema.get_all_operations()):
        rule = rules[operation.method.upper(), shape(operation.path[1:])]
        if not (operation.body or operation.query):
            continue  # test_odd_input.py tries the ids in its path.

        @settings(
            max_examples=EXAMPLES[bool(operation.body)],
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(
            operation.as_strategy(generation_mode=mode, path_parameters=_path(operation, rule, ids))
        )
        def send(case):
            for request in _requests(case, rule, ids):  # noqa: B023
                with transaction.atomic():
                    response = client.generic(
                        request.method,
                        request.path_url,
                        request.body or b"",
                        request.headers.get("Content-Type", ""),
                    )
                    transaction.set_rollback(True)
                assert response.status_code < 500
                statuses.add(response.status_code)

        send()

    assert statuses >= ({200, 201, 202} if mode.is_positive else {400})


def _path(operation, rule, ids):
    names = PLACEHOLDER.findall(operation.path), PLACEHOLDER.findall(rule.route)
    return {name: ids[ours] for name, ours in zip(*names, strict=False)}


def _requests(case, rule, ids):
    """The case as it is, and then with real ids in its body, so that it gets past their checks."""
    real = {name: filled(value, ids) for name, value in rule.body.items() if "_id}" in str(value)}
    bodies = [case.body, case.body | real] if real and isinstance(case.body, dict) else [case.body]
    for case.body in bodies:
        parts = case.as_transport_kwargs(base_url="http://testserver")
        yield requests.Request(**parts).prepare()
