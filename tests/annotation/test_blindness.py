import pytest

from annotation.decisions import decide
from threading_app.runs import start_run

SECRET = "A teammate's own label"


@pytest.fixture
def theirs(owner, collection, add_member, finish):
    teammate = add_member("annotator", "teammate")
    for details in (
        {"kind": "judge", "passage": "a#0", "answer": "yes"},
        {"kind": "group", "passage": "a#0", "incident": "x"},
        {"kind": "name", "incident": "x", "label": SECRET},
    ):
        decide(member=teammate, collection=collection, **details)
    finish(start_run(member=owner, collection=collection))
    return collection.networks.get(author=teammate.user)


def statuses(client, network):
    pages = [
        "/networks/{}/",
        "/api/networks/{}/",
        "/api/networks/{}/file/",
        "/api/networks/{}/incidents/",
    ]
    return {client.get(page.format(network.pk)).status_code for page in pages}


@pytest.mark.parametrize(
    ("role", "kinds"),
    [("annotator", []), ("reader", ["gold", "run"]), ("adjudicator", ["gold", "run"])],
)
def test_each_role_reaches_only_its_kinds_of_network(
    collection, theirs, add_member, visit, role, kinds
):
    client = visit(add_member(role))
    listed = client.get(f"/api/collections/{collection.pk}/networks/").json()["results"]
    assert [each["kind"] for each in listed] == kinds
    for network in collection.networks.all():
        assert statuses(client, network) == {200 if network.kind in kinds else 404}


def test_nothing_that_an_annotator_can_load_holds_gold_or_others_work(
    collection, theirs, annotator, visit
):
    decide(member=annotator, collection=collection, kind="judge", passage="b#2", answer="no")
    own, gold = collection.networks.get(author=annotator.user), collection.networks.get(kind="gold")
    client = visit(annotator)

    assert (
        client.get(f"/api/collections/{collection.pk}/workbench/").json()["network"]["relevant"]
        == []
    )
    for route in ("workbench", "file", "networks", "documents"):
        assert SECRET not in client.get(f"/api/collections/{collection.pk}/{route}/").text
    assert "gold" not in client.get(f"/api/collections/{collection.pk}/file/").json()
    assert client.get(f"/api/networks/{own.pk}/scores/").status_code == 400
    for other in (theirs, gold):
        assert client.get(f"/api/networks/{own.pk}/scores/?reference={other.pk}").status_code == 404
        incident = other.incidents.first()
        for name in (incident.pk, incident.key):
            assert incident.label not in client.get(f"/networks/{own.pk}/?incident={name}").text
        page = client.get(
            f"/collections/{collection.pk}/compare/?network={own.pk}&reference={other.pk}"
        )
        assert "needs two networks" in page.text


def test_an_owner_is_blind_to_people_until_they_ask_and_then_it_is_reported(
    owner, collection, theirs, visit
):
    client, path = visit(owner), f"/api/collections/{collection.pk}"
    decide(member=owner, collection=collection, kind="judge", passage="a#0", answer="no")

    def has_seen_others():
        coders = client.get(f"{path}/agreement/").json()["coders"]
        return {coder["name"]: coder["has_seen_others"] for coder in coders}

    assert statuses(client, theirs) == {404}
    assert has_seen_others() == {"owner": False, "teammate": False}
    client.post(f"{path}/unblinding/")
    assert statuses(client, theirs) == {200}
    assert has_seen_others() == {"owner": True, "teammate": False}
