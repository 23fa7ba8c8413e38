"""The contract that every threading system keeps."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import json
from msgspec.structs import replace

from incidentweave.collection import Collection, Document
from incidentweave.errors import InputError
from incidentweave.formats.network_json import encode_network
from incidentweave.incidents.systems import SYSTEMS, thread
from incidentweave.network import Network
from incidentweave.text.terms import word_set
from tests.examples import MILL_TOWN, articles

DAY = "2021-05-01"
ATTACK = ["Gunmen shot two guards dead in Homs on Friday.", "Police arrested the gunmen today."]
ODD_INPUT = {
    "nothing on subject": [(DAY, ["The choir sang.", "Rain is forecast."])],
    "one passage": [(DAY, ["A bomb killed two people."])],
    "no terms": [(DAY, ["The", "...", ""]), (DAY, [])],
    "no dates": [(None, ATTACK), (None, ATTACK[::-1])],
    "mixed zones": [(at, ATTACK) for at in (f"{DAY}T23:00-11:00", f"{DAY}T01:00+14:00", DAY, None)],
    "the ends of the calendar": [("0001-01-02", ATTACK), ("9999-12-30", ATTACK)],
    "wire copies": [(DAY, ATTACK)] * 40,
    "a huge paragraph": [(DAY, [" ".join(f"Rebels killed {n} in Town{n}." for n in range(1000))])],
    "other scripts": [(DAY, ["انفجار في السوق", "انفجار في المدينة"]), (DAY, ["市场发生爆炸"])],
}
WORDS = sorted(word_set("Rebels killed shot arrested after in Homs Aleppo on Monday today March 3"))


def check(collection, system, given_relevant):
    everything = replace(collection, gold=Network(relevant=tuple(collection.references())))
    network = thread(everything, system, given_relevant=given_relevant, seed=3)
    network.check(collection.references())
    assert json.decode(encode_network(network), type=Network) == network
    assert sum(len(each.passages) for each in network.incidents) == len(network.relevant)
    assert all(each.topic and each.key_passage in each.passages for each in network.incidents)
    assert all(0 <= link.confidence <= 1 for link in network.links)
    assert network == thread(everything, system, given_relevant=given_relevant, seed=3)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("case", ODD_INPUT)
def test_odd_input_gives_a_valid_network_and_the_same_one_twice(system, case):
    for given_relevant in (False, True):
        check(articles(*ODD_INPUT[case]), system, given_relevant)


@pytest.mark.parametrize("system", SYSTEMS)
@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(
            st.none() | st.integers(1, 20).map("2021-05-{:02}".format),
            st.lists(st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join), max_size=4),
        ),
        max_size=12,
    )
)
def test_any_news_gives_a_valid_network(system, dated_passages):
    check(articles(*dated_passages), system, given_relevant=True)


@pytest.mark.parametrize("system", SYSTEMS)
def test_of_the_gold_only_relevant_is_read_and_only_when_given(system):
    bare = replace(MILL_TOWN, gold=Network(relevant=MILL_TOWN.gold.relevant))
    given = thread(MILL_TOWN, system, given_relevant=True)
    assert given == thread(bare, system, given_relevant=True)
    assert given.relevant == MILL_TOWN.gold.relevant
    assert thread(MILL_TOWN, system) == thread(replace(MILL_TOWN, gold=None), system)


@pytest.mark.parametrize("system", SYSTEMS)
def test_nothing_on_subject_gives_an_empty_network(system):
    assert thread(replace(MILL_TOWN, gold=Network()), system, given_relevant=True).incidents == ()


def test_the_stream_is_ordered_across_time_zones_with_undated_articles_last():
    dates = {"none": None, "late": "2021-05-01T23:00-05:00", "early": "2021-05-02T01:00+02:00"}
    documents = tuple(Document(id=key, published=at, passages=("x",)) for key, at in dates.items())
    assert Collection(name="c", documents=documents).references() == ["early#0", "late#0", "none#0"]


@pytest.mark.parametrize(
    "parameters", [{"cluster_threshold": 2}, {"cluster_threshold": "nan"}, {"x": 1}]
)
def test_bad_parameters_are_named(parameters):
    with pytest.raises(InputError, match=r"bad parameter: .* takes cluster_threshold"):
        thread(MILL_TOWN, "baseline", parameters=parameters)


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_past_its_limit_a_system_refuses_and_points_to_weave(system):
    assert system.max_passages >= 1000
    advice = "split it" if system.name == "weave" else "use weave"
    with pytest.raises(InputError, match=f"at most {system.max_passages:,} passages.*{advice}"):
        thread(articles((DAY, ["x"] * (system.max_passages + 1))), system.name)
