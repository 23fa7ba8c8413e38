from contextlib import suppress

import pytest
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotation.decisions import decide
from annotation.models import Decision
from annotation.workbench import load_workbench
from incidentweave.errors import InputError
from tests.examples import REFERENCES

passages = st.lists(st.sampled_from(REFERENCES), min_size=1, max_size=2)
incident = st.sampled_from("xyz")


def of_kind(kind, **fields):
    return st.fixed_dictionaries({"kind": st.just(kind), **fields})


decisions = st.one_of(
    of_kind(
        "judge",
        passages=passages,
        answer=st.sampled_from(["yes", "no", "unsure"]),
        remove_links=st.just(True),
    ),
    of_kind("group", passages=passages, incident=incident, remove_links=st.just(True)),
    of_kind("link", source=incident, target=incident, linked=st.booleans()),
    of_kind("forget", source=incident, target=incident),
    of_kind("name", incident=incident, label=st.sampled_from(["", "Fire"])),
    of_kind("mark", incident=incident, is_key=st.booleans()),
    of_kind("note", passage=st.just("a#1"), text=st.sampled_from(["", "Odd"])),
)


def state(member, collection):
    bench = load_workbench(member, collection)
    network = bench.pop("network")
    unordered = {key: sorted(map(str, network.pop(key))) for key in ("incidents", "links")}
    pairs = set(map(frozenset, network.pop("judged_pairs")))
    return network, unordered, pairs, bench["notes"], set(bench["key_incidents"])


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(made=st.lists(decisions, min_size=4, max_size=10))
def test_undo_and_redo_pass_through_every_earlier_state(collection, coder, made):
    with transaction.atomic():
        member = coder("ana", "yyyyy", "xxyzz", ["x>y", "z>y", "x-z"])
        states = [state(member, collection)]
        for decision in made:
            with suppress(InputError):
                decide(member=member, collection=collection, **decision)
                states.append(state(member, collection))
        rows = list(Decision.objects.values())
        for kind, expected in [("undo", states[-2::-1]), ("redo", states[1:])]:
            for each in expected:
                decide(member=member, collection=collection, kind=kind)
                assert state(member, collection) == each
        assert list(Decision.objects.values())[: len(rows)] == rows
        transaction.set_rollback(True)


def test_a_retried_undo_counts_once_and_a_new_decision_ends_redo(collection, coder):
    member = coder("ana", "yyy")
    for _ in range(2):
        decide(member=member, collection=collection, kind="undo", key="u")
    assert load_workbench(member, collection)["network"]["relevant"] == ("a#0", "a#1")
    coder("ana", "n")
    with pytest.raises(InputError, match="nothing to redo"):
        decide(member=member, collection=collection, kind="redo")


def test_work_from_the_first_release_opens_whole(transactional_db, collection, coder):
    member = coder("ana", "ynyyu", "x.xy", ["y>x"])
    before = state(member, collection)
    released = [("workspace", "0001_initial"), ("annotation", "0001_initial")]
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    for targets in (released[1:], released[:1], latest):
        MigrationExecutor(connection).migrate(targets)

    assert state(member, collection) == before
    last = Decision.objects.last()
    assert (last.kind, last.step, last.made_by) == ("link", 3, member.user)
    decide(member=member, collection=collection, kind="judge", passage="b#2", answer="no")
    decide(member=member, collection=collection, kind="undo")
    assert state(member, collection) == before
    with pytest.raises(InputError, match="nothing to undo"):
        decide(member=member, collection=collection, kind="undo")
