"""Every route, with every method, tried by each role and by strangers, and with others' ids."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import combinations
from urllib.parse import urlencode

import pytest
from django.contrib.admindocs.views import extract_views_from_urlpatterns
from django.test import Client
from drf_spectacular.generators import SchemaGenerator

from incidentweave_site.urls import urlpatterns
from tests.access import ACCOUNTS, ANYONE, MEMBERS
from tests.access.trials import AREAS, attempt, rules_of, shape
from tests.access.world import BLIND, GOLD, furnish
from tools.live_site import PASSWORD
from workspace.projects import remove_member

METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE"]
OURS, THEIRS = "ourmark", "theirmark"
# What each must never be shown. Only the owner has opened other people's work.
HIDDEN = defaultdict(lambda: [THEIRS, BLIND], owner=[THEIRS], annotator=[THEIRS, BLIND, GOLD])
HIDDEN["outsider"] = [BLIND]
# These are open to anyone who has their secret, so a forged request gains nothing.
NEED_NO_CSRF_TOKEN = ("study/", "reading/")
# They store nothing for the owner, who is a member and has opened everyone's work.
CHANGE_NOTHING = ("sign-out/", "/archive/", "join/{invitation_secret}/", "{participant_secret}/")
NOT_IDS = {"page", "page_size", "seed", "step", "top", "overlap", "overlap_share", "margin"}
NOT_IDS |= {"dates", "per_date", "words", "sentences", "seconds", "readings_each"}


@pytest.fixture
def ours(owner, finish):
    return furnish(owner, finish, OURS)


@pytest.fixture
def theirs(outsider, finish):
    return furnish(outsider, finish, THEIRS)


@pytest.fixture
def visitors(ours, owner, outsider, add_member, visit):
    members = {role: add_member(role) for role in sorted(MEMBERS - {"owner"})}
    members |= {"owner": owner, "outsider": outsider, "removed": add_member("owner", "removed")}
    for member in members.values():
        member.user.set_password(PASSWORD)
        member.user.save()
    clients = {name: visit(member) for name, member in members.items()}
    remove_member(member=owner, other_id=members["removed"].pk)
    clients |= {"participant": Client(), "signed out": Client()}
    assert clients["participant"].post(f"/study/{ours['study_secret']}/").status_code == 302
    assert clients.keys() == ANYONE
    return clients


def test_every_route_has_a_rule():
    routes = [shape(route) for _, route, *_ in extract_views_from_urlpatterns(urlpatterns)]
    assert set(routes) == {shape(rule.route) for rule in rules_of()}


def test_every_id_that_the_api_takes_is_in_a_rule():
    schema = SchemaGenerator().get_schema(public=True)

    def integers(part, name=""):
        if "$ref" in part:
            part = schema["components"]["schemas"][part["$ref"].rpartition("/")[2]]
        found = {name} if part.get("type") == "integer" else set()
        inner = [*part.get("properties", {}).items(), *((name, x) for x in part.get("oneOf", ()))]
        inner += [(name, part["items"])] if "items" in part else []
        return found.union(*(integers(each, key) for key, each in inner))

    sent = defaultdict(str)
    for rule in rules_of():
        sent[rule.method, shape(rule.route)] += str(rule.body)
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            bodies = operation.get("requestBody", {}).get("content", {}).values()
            query = [each for each in operation.get("parameters", ()) if each["in"] == "query"]
            names = set().union(*(integers(x["schema"], x.get("name")) for x in [*bodies, *query]))
            for name in names - NOT_IDS:
                assert re.search(f"'{name}': \\[?'?{{", sent[method.upper(), shape(path[1:])]), path


def refusals(rule, who):
    """To someone outside a project, nothing in it exists."""
    if who in ACCOUNTS:
        return {403, 404} if who in MEMBERS else {404}
    return {
        401 if rule.is_api else "sign in",
        *[404] * (rule.allowed == set() or "secret" in rule.route),
    }


def status_of(outcome):
    response = outcome.response
    return (
        "sign in" if response.get("Location", "").startswith("/sign-in/?") else response.status_code
    )


def faults_in(rule, who, outcome):
    status = status_of(outcome)
    if who in rule.allowed:
        is_right = status in range(200, 400)
    else:
        is_right = status in refusals(rule, who) and not outcome.changed
    hidden = HIDDEN[who]
    if "secret" in rule.route and who in rule.allowed:  # A study shows its material to anyone.
        hidden = [THEIRS, BLIND]
    elif who not in MEMBERS:
        hidden = [*hidden, OURS]
    if (shown := [each for each in hidden if each in outcome.content]) or not is_right:
        yield f"{rule} as {who}: {status}, changed {outcome.changed}, showed {shown}"


@pytest.mark.parametrize("area", AREAS)
def test_each_visitor_gets_what_the_rules_say(area, ours, theirs, visitors):
    faults = []
    for rule in rules_of(area):
        for who, client in visitors.items():
            faults += faults_in(rule, who, attempt(client, rule, ours))
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("area", AREAS)
def test_a_method_with_no_rule_is_refused_or_only_shows_the_page(area, ours, visitors):
    stated, faults = {(rule.method, shape(rule.route)) for rule in rules_of()}, []
    # The first rule of a route, or its first for GET.
    ordered = sorted(rules_of(area), key=lambda rule: rule.method != "GET")
    for known in {shape(rule.route): rule for rule in reversed(ordered)}.values():
        for method in (each for each in METHODS if (each, shape(known.route)) not in stated):
            query = urlencode(known.body, True, "{}") if known.method == "GET" else ""
            rule = replace(
                known, method=method, route=f"{known.route.partition('?')[0]}?{query}", body={}
            )
            for who, client in visitors.items():
                outcome = attempt(client, rule, ours)
                if status_of(outcome) in (405, *refusals(rule, who)) and not outcome.changed:
                    continue
                faults += faults_in(rule, who, outcome)
                has_read_a_form = method == "POST" and "_post" in vars(
                    outcome.response.wsgi_request
                )
                usual = attempt(client, known, ours).changed if outcome.changed else set()
                if known.method != "GET" or outcome.changed - usual or has_read_a_form:
                    faults.append(f"{rule} needs a rule")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("owns_both", [False, True])
def test_ids_from_another_project_lead_nowhere(owns_both, ours, theirs, owner, outsider, visitors):
    """Even for someone in both projects, the two do not mix."""
    if owns_both:
        outsider.project.members.create(user=owner.user, role="owner")
    client, faults = visitors["owner"], []
    for rule in rules_of():
        names = sorted({*rule.ids_in_path, *rule.ids_sent})
        for swapped in (each for n in range(len(names)) for each in combinations(names, n + 1)):
            if owns_both and rule.ids_in_path[:1] and rule.ids_in_path[0] in swapped:
                continue  # The request is then about their project, which is the mirror case.
            foreign = attempt(client, rule, ours | {name: theirs[name] for name in swapped})
            missing = attempt(client, rule, ours | dict.fromkeys(swapped, 10**9))
            status = status_of(foreign)
            if set(swapped) & set(rule.ids_in_path):
                is_right = status == 404
            else:
                is_right = status == status_of(missing) or (owns_both and status == 400)
            if not is_right or foreign.changed - missing.changed or THEIRS in foreign.content:
                faults.append(f"{rule} with their {swapped}: {status}, changed {foreign.changed}")
    assert not faults, "\n".join(faults)


def test_the_rules_bodies_are_valid_and_need_a_csrf_token(ours, owner, visitors):
    """Were they not valid, a refusal would prove nothing."""
    forger, faults = Client(enforce_csrf_checks=True), []
    forger.force_login(owner.user)
    for rule in rules_of():
        if rule.method == "GET" or not rule.allowed:
            continue
        if not (
            attempt(visitors["owner"], rule, ours).changed or rule.route.endswith(CHANGE_NOTHING)
        ):
            faults.append(f"{rule} changed nothing")
        forged = attempt(forger, rule, ours)
        if not rule.route.startswith(NEED_NO_CSRF_TOKEN) and status_of(forged) != 403:
            faults.append(f"{rule} can be forged")
    assert not faults, "\n".join(faults)
