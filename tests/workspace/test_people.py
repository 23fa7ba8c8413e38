import pytest
from django.test import Client
from django.utils import timezone

from annotation.decisions import decide
from incidentweave.errors import InputError
from workspace import invitations, projects
from workspace.models import Invitation, PersonalToken, User

PASSWORD = "a long quiet river"
NEWCOMER = {"username": "Newcomer", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def link(owner, visit):
    path = f"/api/projects/{owner.project_id}/invitations/"
    return visit(owner).post_json(path, {"role": "reader"}).json()["link"]


def test_an_invitation_makes_one_account_in_its_role(owner, link, client):
    assert client.post(link, NEWCOMER).url == owner.project.get_absolute_url()
    assert owner.project.members.get(user__username="Newcomer").role == "reader"
    assert Client().post(link, NEWCOMER | {"username": "another"}).status_code == 404
    assert Client().post("/sign-in/", {"username": "newcomer", "password": PASSWORD}).url == "/"


def test_a_weak_password_or_a_member_does_not_use_the_link_up(owner, link, client, visit):
    weak = client.post(link, NEWCOMER | {"password1": "password", "password2": "password"})
    assert "too common" in weak.text
    visit(owner).post(link)
    assert Invitation.objects.count() == 1


def test_an_existing_account_joins_only_when_it_says_so(owner, outsider, link, visit):
    visit(outsider).get(link)
    assert owner.project.members.count() == 1
    visit(outsider).post(link)
    assert owner.project.members.get(user=outsider.user).role == "reader"


def test_an_invitation_expires(link, client):
    Invitation.objects.update(expires_at=timezone.now())
    assert client.get(link).status_code == 404


def test_an_invitation_is_no_set_up_link(link, client):
    assert client.get(link.replace("/join/", "/set-up/")).status_code == 404


def test_only_the_newest_set_up_link_works_and_only_until_there_is_an_account(db, client):
    old, new = invitations.invite_first_owner(), invitations.invite_first_owner()
    assert client.post(f"/set-up/{old}/", NEWCOMER).status_code == 404
    assert client.post(f"/set-up/{new}/", NEWCOMER).status_code == 302
    assert not User.objects.get().is_superuser
    assert invitations.invite_first_owner() is None


def test_a_project_keeps_an_owner(owner):
    with pytest.raises(InputError, match="needs an owner"):
        projects.change_role(member=owner, other_id=owner.pk, role="reader")
    with pytest.raises(InputError, match="needs an owner"):
        projects.remove_member(member=owner, other_id=owner.pk)
    assert owner.project.members.get().role == "owner"


def test_a_former_owners_links_stop_working(owner, link, add_member, client):
    projects.change_role(member=add_member("owner", "next"), other_id=owner.pk, role="reader")
    assert client.get(link).status_code == 404


def test_a_removed_member_loses_access_and_their_work_stays(owner, annotator, collection, visit):
    decide(member=annotator, collection=collection, kind="judge", passage="a#0", answer="yes")
    projects.remove_member(member=owner, other_id=annotator.pk)
    network = collection.networks.get(author=annotator.user)
    assert network.judgements.count() == 1
    assert visit(annotator).get(network.get_absolute_url()).status_code == 404


def test_a_token_acts_as_its_user_until_it_is_revoked(owner, outsider, visit):
    token = visit(owner).post_json("/api/tokens/", {"name": "script"}).json()
    script = Client(
        enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token['secret']}"}
    )

    assert token["secret"] not in str(PersonalToken.objects.values())
    assert script.post("/api/projects/", {"name": "New"}, "application/json").status_code == 201
    page = script.get("/api/projects/?page_size=1").json()
    assert (page["count"], page["results"][0]["name"]) == (2, "New")
    assert script.get(page["next"]).json()["results"][0]["name"] == "Mills"
    assert visit(outsider).delete(f"/api/tokens/{token['id']}/").status_code == 404
    script.delete(f"/api/tokens/{token['id']}/")
    assert script.get("/api/projects/").status_code == 401


def test_an_ended_sign_in_redirects_the_window_and_not_the_fragment(db, client):
    headers = {"HX-Request": "true", "HX-Current-URL": "http://testserver/jobs/1/"}
    assert client.get("/jobs/1/", headers=headers)["HX-Redirect"] == "/sign-in/?next=%2Fjobs%2F1%2F"
