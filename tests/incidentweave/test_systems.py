import pytest
from msgspec.structs import replace

from incidentweave.collection import Collection, Document
from incidentweave.errors import InputError
from incidentweave.formats.collection_json import decode_collection
from incidentweave.incidents.systems import SYSTEMS, thread
from incidentweave.network import Network
from tests.examples import collection_bytes

MILL_TOWN = decode_collection(collection_bytes())
ODD_INPUT = {
    "one passage": ["A bomb went off."],
    "no terms": ["The", "...", ""],
    "wire copies": ["Police shot a man."] * 30,
    "a huge paragraph": [" ".join(f"word{n}" for n in range(5000)), "word1"],
    "other scripts": ["انفجار في السوق", "انفجار في المدينة", "市场发生爆炸"],
}


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("case", ODD_INPUT)
def test_odd_input_gives_a_valid_network_and_the_same_one_twice(system, case):
    collection = Collection(
        name=case, documents=(Document(id="a", passages=tuple(ODD_INPUT[case])),)
    )
    network = thread(collection, system)
    network.check(collection.references())
    assert network == thread(collection, system)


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


def test_baseline_groups_by_terms_and_links_from_the_earlier_report():
    shuffled = replace(MILL_TOWN, documents=MILL_TOWN.documents[::-1])
    network = thread(shuffled, "baseline", given_relevant=True)
    assert [each.passages for each in network.incidents] == [("a#0", "a#2"), ("b#0", "b#1")]
    assert [(link.source, link.target, link.type) for link in network.links] == [("i1", "i2", None)]
    strict = thread(shuffled, "baseline", given_relevant=True, parameters={"link_threshold": 0.09})
    assert strict.links == ()
    assert [each.topic for each in strict.incidents] == ["t1", "t2"]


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


def test_past_its_limit_a_system_refuses(monkeypatch):
    monkeypatch.setitem(SYSTEMS, "baseline", replace(SYSTEMS["baseline"], max_passages=5))
    with pytest.raises(InputError, match="at most 5 passages"):
        thread(MILL_TOWN, "baseline")
