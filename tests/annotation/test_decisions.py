import pytest
from django.db import IntegrityError
from hypothesis import HealthCheck, given, settings
from msgspec.structs import replace

from annotation.models import Answer, Decision, NetworkKind
from annotation.networks import load_network, store_network
from incidentweave.network import Link
from tests.examples import networks


@pytest.fixture
def decide(annotator, collection, visit):
    client, path = visit(annotator), f"/api/collections/{collection.pk}/decisions/"
    return lambda kind, **details: client.post_json(path, {"kind": kind, **details})


@pytest.fixture
def work(annotator, collection, decide):
    """Starts with two linked incidents, x and y. Call it for the network as it is now."""
    for passage, incident in {"a#0": "x", "a#2": "x", "b#0": "y"}.items():
        decide("judge", passage=passage, answer="yes")
        decide("group", passage=passage, incident=incident)
    decide("link", source="y", target="x", linked=True, type="reaction")
    return lambda: load_network(collection.networks.get(author=annotator.user))


def test_the_three_steps_build_a_network(work, decide):
    decide("judge", passage="a#1", answer="no")
    decide("judge", passage="b#1", answer="unsure")
    decide("name", incident="x", label="Fire")
    network = work()
    assert (network.judged, network.unsure) == (("a#0", "a#1", "a#2", "b#0"), ("b#1",))
    assert [(each.label, len(each.passages)) for each in network.incidents] == [
        ("Fire", 2),
        ("", 1),
    ]
    assert network.links == (Link("y", "x", "reaction"),)


def test_no_link_replaces_a_link_and_differs_from_not_yet_seen(work, decide):
    decide("group", passage="a#2", incident="z")
    decide("link", source="x", target="y", linked=False)
    assert (work().links, work().judged_pairs) == ((), (("x", "y"),))


def test_repeating_yes_keeps_the_incident(work, decide):
    before = work()
    decide("judge", passage="b#0", answer="yes")
    decide("group", passage="b#0", incident="y")
    assert work() == before


@pytest.mark.parametrize(
    "change", [{"kind": "judge", "answer": "no"}, {"kind": "group", "incident": "x"}]
)
def test_an_emptied_incident_takes_its_links_along_only_when_confirmed(work, decide, change):
    before = work()
    assert decide(passage="b#0", **change).status_code == 400
    assert work() == before
    decide(passage="b#0", remove_links=True, **change)
    assert ([each.id for each in work().incidents], work().links) == (["x"], ())
    assert Decision.objects.filter(content__type="reaction").exists()


def test_a_late_retry_does_not_undo_a_newer_decision(work, decide):
    first = {"passage": "b#1", "answer": "yes", "key": "k1"}
    assert decide("judge", **first).json() == {"applied": True}
    decide("judge", passage="b#1", answer="no", key="k2")
    assert decide("judge", **first).json() == {"applied": False}
    assert "b#1" not in work().relevant


@pytest.mark.parametrize(
    ("decision", "message"),
    [
        ({"kind": "judge", "passage": "a#9", "answer": "no"}, "unknown passage reference"),
        ({"kind": "judge", "passage": "a#" + "9" * 30, "answer": "no"}, "unknown passage"),
        ({"kind": "judge", "passage": "a#0", "answer": "maybe"}, "not a valid choice"),
        ({"kind": "group", "passage": "a#1", "incident": "x"}, "not marked as on subject"),
        ({"kind": "name", "incident": "fire", "label": "The gold's"}, "unknown incident"),
        ({"kind": "link", "source": "x", "target": "x", "linked": True}, "to itself"),
        ({"kind": "judge", "passage": "a#0", "answer": "no", "force": 1}, "Unknown field"),
        ({"kind": "guess"}, "not a valid choice"),
        ({"kind": "judge", "answer": "no"}, "either `passage` or `passages`"),
        ({"kind": "judge", "passages": ["b#1", "c#0"], "answer": "no"}, "unknown passage"),
        ({"kind": "undo", "of": "another"}, "made meanwhile"),
        ({"kind": "redo"}, "nothing to redo"),
        ({"kind": "batch", "decisions": [{"kind": "undo"}]}, "any kind but"),
        (
            {
                "kind": "batch",
                "decisions": [
                    {"kind": "name", "incident": "x", "label": "Half done"},
                    {"kind": "forget", "source": "x", "target": "nowhere"},
                ],
            },
            "unknown incident",
        ),
    ],
)
def test_a_bad_decision_is_refused_and_changes_nothing(work, decide, decision, message):
    before = work(), Decision.objects.count()
    response = decide(**decision)
    assert response.status_code == 400
    assert message in response.text
    assert (work(), Decision.objects.count()) == before


def test_the_database_refuses_an_off_subject_passage_in_an_incident(collection):
    with pytest.raises(IntegrityError):
        collection.networks.get().judgements.update(answer=Answer.NO)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(source=networks())
def test_a_stored_network_loads_as_it_was(collection, source):
    stored = store_network(collection=collection, source=source, kind=NetworkKind.RUN, name="n")
    loaded = load_network(stored)
    assert replace(loaded, collection="", judged_pairs=None) == replace(source, judged_pairs=None)
    assert (loaded.judged_pairs and tuple(sorted(loaded.judged_pairs))) == source.judged_pairs
