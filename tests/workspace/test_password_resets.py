import pytest
from django.test import Client
from django.utils import timezone

from annotation.access import unblind
from annotation.decisions import decide
from exchange.archive.people import create_stand_in
from workspace import projects
from workspace.models import PasswordReset
from workspace.tokens import create_token

PASSWORD = "a long quiet river"
NEW = {"new_password1": PASSWORD, "new_password2": PASSWORD}
JUDGE = {"kind": "judge", "passage": "a#0", "answer": "yes"}


def route(member):
    return f"/api/projects/{member.project_id}/members/{member.pk}/password-reset/"


@pytest.fixture
def ask(owner, visit):
    return lambda member: visit(owner).post(route(member))


@pytest.fixture
def link(ask, annotator):
    return ask(annotator).json()["link"]


def test_a_link_sets_the_password_once_and_ends_sign_ins_and_tokens(annotator, link, visit, client):
    browser = visit(annotator)
    token = create_token(user=annotator.user, name="script")[1]
    script = Client(headers={"Authorization": f"Bearer {token}"})
    assert [each.get("/api/projects/").status_code for each in (browser, script)] == [200, 200]
    assert link.split("/")[-2] not in str(PasswordReset.objects.values())

    assert "too common" in client.post(link, dict.fromkeys(NEW, "password")).text
    assert client.post(link, NEW).url == "/"

    statuses = [each.get("/api/projects/").status_code for each in (browser, script, client)]
    assert statuses == [401, 401, 200]
    assert Client().post(link, NEW).status_code == 404
    assert Client().post("/sign-in/", {"username": "annotator", "password": PASSWORD}).url == "/"


def test_the_page_makes_a_link_and_the_team_sees_its_use(owner, annotator, add_member, visit):
    people, colleague = f"/projects/{owner.project_id}/people/", visit(add_member("reader"))
    link = visit(owner).post(f"{people}{annotator.pk}/password-reset/").context["link"]
    assert (
        f"{people}{annotator.pk}/password-reset/"
        in visit(owner).get(people).text.split("unused")[1]
    )
    assert "by a link from" not in colleague.get(people).text
    Client().post(link, NEW)
    assert "by a link from owner, used on" in colleague.get(people).text


@pytest.mark.parametrize("role_there", [None, "adjudicator", "owner"])
def test_the_owner_must_own_every_project_of_the_account(
    owner, annotator, outsider, ask, role_there
):
    outsider.project.members.create(user=annotator.user, role="reader")
    if role_there:
        outsider.project.members.create(user=owner.user, role=role_there)
    answer = ask(annotator)
    if role_there == "owner":
        assert answer.status_code == 201
    else:
        assert answer.status_code == 403
        assert "changepassword annotator" in answer.json()["detail"]
        assert "Elsewhere" not in answer.text


def test_there_is_no_link_for_oneself_or_a_stand_in(owner, ask):
    stand_in = owner.project.members.create(user=create_stand_in("ana"), role="annotator")
    assert [ask(each).status_code for each in (owner, stand_in)] == [403, 403]


def _change_password(user):
    user.set_password("another one entirely")
    user.save()


ENDINGS = {
    "it expires": lambda get: PasswordReset.objects.update(expires_at=timezone.now()),
    "it is withdrawn": lambda get: get("visit")(get("owner")).delete(route(get("annotator"))),
    "there is a newer one": lambda get: get("ask")(get("annotator")),
    "the password changes": lambda get: _change_password(get("annotator").user),
    "the account is removed": lambda get: get("annotator").delete(),
    "the account gains a project": lambda get: projects.create_project(
        user=get("annotator").user, name="Private"
    ),
    "its maker is no owner": lambda get: projects.change_role(
        member=get("add_member")("owner", "next"), other_id=get("owner").pk, role="adjudicator"
    ),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_link_stops_working_when(ending, link, client, request):
    assert client.get(link).status_code == 200
    ENDINGS[ending](request.getfixturevalue)
    assert client.post(link, NEW).status_code == 404


def test_using_a_link_counts_as_opening_the_accounts_work(owner, annotator, collection, link):
    decide(member=annotator, collection=collection, **JUDGE)
    assert not collection.unblindings.exists()
    Client().post(link, NEW)
    assert collection.unblindings.get().user == owner.user


@pytest.mark.parametrize("through", ["their own work", "work that they opened"])
def test_an_owner_who_annotates_blind_is_refused(owner, add_member, collection, ask, through):
    other = add_member("adjudicator")
    decide(member=owner, collection=collection, **JUDGE)
    link = ask(other).json()["link"]
    if through == "their own work":
        decide(member=other, collection=collection, **JUDGE)
    else:
        unblind(member=other, collection=collection)

    assert "annotating “mill-town” blind" in ask(other).json()["detail"]
    assert Client().get(link).status_code == 404
    unblind(member=owner, collection=collection)
    assert ask(other).status_code == 201
