import pytest
from django.core.files.base import ContentFile
from django.http import Http404
from django.test import Client
from django.utils import timezone

from annotation.decisions import decide
from annotation.models import Network
from exchange.archive.restoring import start_restore
from exchange.archive.writing import write_archive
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


@pytest.mark.parametrize("used", [0, 1])
def test_every_set_up_link_works_until_one_is_used(db, client, used):
    links = [f"/set-up/{invitations.invite_first_owner()}/" for _ in range(2)]
    assert [client.get(each).status_code for each in links] == [200, 200]
    assert client.post(links[used], NEWCOMER).status_code == 302
    for each in links:
        assert Client().post(each, NEWCOMER | {"username": "another"}).status_code == 404
    assert not User.objects.get().is_superuser
    assert invitations.invite_first_owner() is None


def test_a_set_up_link_that_was_printed_as_the_first_account_was_made_is_dead(db, client):
    secret = invitations.invite_first_owner()
    found = invitations.find_invitation(secret, to_project=False)
    User.objects.create_user("first")
    assert client.get(f"/set-up/{secret}/").status_code == 404
    with pytest.raises(Http404):
        invitations.accept(invitation=found, user=User(username="second"))


def test_a_name_that_is_taken_while_joining_leaves_the_link_unused(link, client, monkeypatch):
    accept = invitations.accept

    def overtaken(**arguments):
        User.objects.create_user("Newcomer")
        accept(**arguments)

    monkeypatch.setattr(invitations, "accept", overtaken)
    assert "took that name" in client.post(link, NEWCOMER).text
    assert Invitation.objects.count() == 1


def test_names_that_differ_only_by_case_each_sign_in(db):
    for name in "Ana", "ana":
        User.objects.create_user(name, password=PASSWORD + name)
    for name in "Ana", "ana":
        assert (
            Client().post("/sign-in/", {"username": name, "password": PASSWORD + name}).url == "/"
        )


def test_a_project_keeps_an_owner(owner):
    with pytest.raises(InputError, match="needs an owner"):
        projects.change_role(member=owner, other_id=owner.pk, role="reader")
    with pytest.raises(InputError, match="needs an owner"):
        projects.remove_member(member=owner, other_id=owner.pk)
    assert owner.project.members.get().role == "owner"


def test_a_former_owners_links_stop_working(owner, link, add_member, client):
    projects.change_role(member=add_member("owner", "next"), other_id=owner.pk, role="reader")
    assert client.get(link).status_code == 404


def test_a_removed_member_loses_access_and_their_work_stays(
    owner, annotator, collection, visit, link
):
    for member, answer in (owner, "no"), (annotator, "yes"):
        decide(member=member, collection=collection, kind="judge", passage="a#0", answer=answer)
    lead, leaver, api = visit(owner), visit(annotator), f"/api/collections/{collection.pk}"
    lead.post(f"{api}/adjudication/")
    views = ["agreement/", "disagreements/", "labels/", "networks/", "export/?as=labels.csv"]
    views += ["adjudication/", "adjudication/workbench/?names=true"]

    def seen():
        pages = [lead.get(f"{api}/{each}") for each in views]
        pages.append(lead.get(f"/api/projects/{owner.project_id}/agreement/"))
        assert {each.status_code for each in pages} == {200}
        return [each.text for each in pages]

    before, own = seen(), leaver.get(f"{api}/workbench/").json()
    lead.delete(f"/api/projects/{owner.project_id}/members/{annotator.pk}/")

    assert leaver.get(f"{api}/workbench/").status_code == 404
    assert seen() == before
    assert "annotator" in before[0]
    leaver.post(link)
    projects.change_role(
        member=owner, other_id=annotator.user.memberships.get().pk, role="annotator"
    )
    assert leaver.get(f"{api}/workbench/").json() == own


def test_a_removed_coder_is_still_reported_as_able_to_see_gold(
    owner, add_member, collection, visit
):
    for coder in add_member("adjudicator"), add_member("annotator"):
        decide(member=coder, collection=collection, kind="judge", passage="a#0", answer="yes")
        projects.remove_member(member=owner, other_id=coder.pk)
    coders = visit(owner).get(f"/api/collections/{collection.pk}/agreement/").json()["coders"]
    seen = {each["name"]: each["can_see_gold"] for each in coders}
    assert seen == {"adjudicator": True, "annotator": False}


def test_a_removed_members_work_travels_in_an_archive(owner, annotator, collection, finish):
    decide(member=annotator, collection=collection, kind="judge", passage="a#0", answer="yes")
    projects.remove_member(member=owner, other_id=annotator.pk)
    with write_archive(member=owner) as file:
        job = finish(start_restore(user=owner.user, file=ContentFile(file.read(), "a.zip")))
    copy = Network.objects.get(collection__project=job.result["project"], kind="person")
    assert (copy.author.username, copy.judgements.get().answer) == ("annotator (archived)", "yes")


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
