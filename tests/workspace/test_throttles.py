import time

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from calibration.designs import build_study
from calibration.studies import set_state
from tests.examples import STUDY_QUESTIONS
from workspace import throttles
from workspace.invitations import invite
from workspace.models import AttemptCount, User
from workspace.resets import start_reset

PASSWORD = "a long quiet river"
HERE, ELSEWHERE = "192.0.2.1", "198.51.100.1"  # only ever written in a request's REMOTE_ADDR


@pytest.fixture
def ana(db):
    return User.objects.create_user("ana", password=PASSWORD)


def sign_in(username="ana", password=PASSWORD, address=HERE, **more):
    form = {"username": username, "password": password}
    return Client(REMOTE_ADDR=address, **more).post("/sign-in/", form)


def guess(times=throttles.PASSWORDS.most, **details):
    return {sign_in(password="wrong", **details).status_code for _ in range(times)}


def join(member, name):
    link = f"/join/{invite(member=member, role='annotator')[1]}/"
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return Client(REMOTE_ADDR=HERE).post(link, form)


def test_guessing_locks_one_name_at_one_address_for_a_while(ana, monkeypatch):
    User.objects.create_user("ben", password=PASSWORD)
    assert guess() == {200}

    refusal = sign_in()
    assert refusal.status_code == 429
    assert "Try again in" in refusal.text
    assert 0 < int(refusal["Retry-After"]) <= throttles.WINDOW.total_seconds()
    assert sign_in(" \N{FULLWIDTH LATIN CAPITAL LETTER A}NA ").status_code == 429
    assert sign_in(HTTP_X_FORWARDED_FOR=ELSEWHERE).status_code == 429
    assert sign_in(address=ELSEWHERE).status_code == 302
    assert sign_in("ben").status_code == 302
    later = time.time() + throttles.WINDOW.total_seconds()
    monkeypatch.setattr(throttles.Attempts, "timer", lambda self: later)
    assert sign_in().status_code == 302


@pytest.mark.parametrize(
    ("first", "same", "other"),
    [("2001:db8::1", "2001:db8::2", "2001:db8:1::1"), (f"::ffff:{HERE}", HERE, "::ffff:192.0.2.2")],
)
def test_what_counts_as_one_address(ana, first, same, other):
    guess(address=first)
    assert [sign_in(address=each).status_code for each in (same, other)] == [429, 302]


def test_the_right_password_starts_the_count_again(ana):
    for _ in range(2):
        assert guess(throttles.PASSWORDS.most - 1) == {200}
        assert sign_in().status_code == 302


def test_one_address_cannot_try_name_after_name(ana, monkeypatch):
    monkeypatch.setattr(throttles, "SIGN_INS", throttles.Limit("sign-ins", 12))
    guess(20)  # The refused ones do not use up what others at this address need.
    assert [sign_in(f"name{n}").status_code for n in range(3)] == [200, 200, 429]


def test_the_old_password_cannot_be_guessed_from_a_signed_in_browser(owner, visit):
    browser, most = visit(owner), throttles.PASSWORDS.most
    answers = [browser.post("/account/password/", {"old_password": "x"}) for _ in range(most + 1)]
    assert [each.status_code for each in answers] == [200] * most + [429]


def test_a_reset_lifts_the_lock(owner, annotator):
    guess(username="annotator")
    link = f"/reset/{start_reset(member=owner, other_id=annotator.pk)[1]}/"
    Client(REMOTE_ADDR=HERE).post(link, {"new_password1": PASSWORD, "new_password2": PASSWORD})
    assert sign_in("annotator").status_code == 302


def test_counts_name_nobody_and_are_cleared_away(ana):
    guess(1)
    assert HERE not in str(AttemptCount.objects.values())
    AttemptCount.objects.update(expires=timezone.now())
    guess(1, address=ELSEWHERE)
    assert AttemptCount.objects.count() == 2


@pytest.mark.parametrize("kind", ["join", "set-up", "reset", "study"])
def test_dead_links_are_throttled_and_hold_up_no_live_one(kind, owner):
    most, client = throttles.DEAD_LINKS.most, Client(REMOTE_ADDR=HERE)
    statuses = [client.get(f"/{kind}/guess{n}/").status_code for n in range(most + 1)]
    assert statuses == [404] * most + [429]
    assert join(owner, "ana").status_code == 302


def test_a_link_is_no_way_to_try_many_usernames(owner, client):
    link, most = f"/join/{invite(member=owner, role='reader')[1]}/", throttles.LINK_FORMS.most
    statuses = [client.post(link, {"username": f"n{n}"}).status_code for n in range(most + 1)]
    assert statuses == [200] * most + [429]


def test_fifty_annotators_at_one_address_get_in_despite_slips(owner):
    for name in (f"coder{n}" for n in range(50)):
        assert join(owner, name).status_code == 302
        assert guess(2, username=name) == {200}
        assert sign_in(name).status_code == 302


def test_a_class_joins_a_study_and_a_flood_does_not(owner, collection):
    design = {"collection": collection.pk, "questions": STUDY_QUESTIONS, "similarities": [1]}
    study = build_study(member=owner, name="Study", collections=[design])
    set_state(member=owner, study=study, state="open")
    client, most = Client(REMOTE_ADDR=HERE), throttles.STUDY_JOINS.most

    statuses = [client.post(f"{study.link}?participant={n}").status_code for n in range(most + 1)]
    assert statuses == [302] * most + [429]
    assert study.participants.count() == most > 100
    assert Client(REMOTE_ADDR=ELSEWHERE).post(study.link).status_code == 302


def test_ordinary_work_counts_nothing(annotator, collection, visit):
    client, judge = visit(annotator), {"kind": "judge", "passage": "a#0", "answer": "no"}
    with CaptureQueriesContext(connection) as queries:
        assert (
            client.post_json(f"/api/collections/{collection.pk}/decisions/", judge).status_code
            == 200
        )
        assert client.get(collection.get_absolute_url()).status_code == 200
    assert AttemptCount._meta.db_table not in str(queries.captured_queries)
