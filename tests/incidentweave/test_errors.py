from itertools import combinations

from hypothesis import given

from incidentweave.measures.errors import find_errors
from incidentweave.network import Incident, Link, Network
from tests.examples import networks


def network(groups, *links, **more):
    incidents = tuple(Incident(group, tuple(group)) for group in groups.split())
    relevant = tuple(groups.replace(" ", ""))
    return Network(relevant=relevant, incidents=incidents, links=links, **more)


@given(networks())
def test_a_network_has_no_errors_against_itself(gold):
    errors = find_errors(gold, gold)
    assert errors.missed == errors.false == errors.split == errors.merged == []
    assert [link.verdict for link in errors.links] == ["right"] * len(gold.strong_links)


@given(networks(partial=False), networks(partial=False))
def test_splits_and_merges_cost_exactly_the_pairs_that_are_grouped_wrongly(gold, system):
    truth, output = ({r: i.id for i in n.incidents for r in i.passages} for n in (gold, system))
    pairs = combinations(truth.keys() & output.keys(), 2)
    together = [(truth[a] == truth[b], output[a] == output[b]) for a, b in pairs]
    errors = find_errors(gold, system)
    assert sum(each.cost for each in errors.split) == together.count((True, False))
    assert sum(each.cost for each in errors.merged) == together.count((False, True))


def test_a_stray_passage_costs_its_partners_and_one_that_nobody_judged_is_no_error():
    gold = network("abc de", Link("abc", "de"), judged=tuple("abcdex"))
    errors = find_errors(gold, network("ab dexy", Link("ab", "dexy")))
    assert (errors.missed, errors.false) == ([("c", "abc", 4)], [("x", "dexy", 4)])
    assert [link.verdict for link in errors.links] == ["right"]


def test_links_are_missing_reversed_or_extra_only_where_someone_looked():
    gold = network("ab c d e", Link("ab", "c"), Link("c", "d"), judged_pairs=(("ab", "d"),))
    system = network("ab c d e", Link("c", "ab"), Link("ab", "d"), Link("d", "e"))
    assert find_errors(gold, system).links == [
        ("ab", "c", "reversed", 2),
        ("ab", "d", "extra", 2),
        ("c", "d", "missing", 1),
    ]
