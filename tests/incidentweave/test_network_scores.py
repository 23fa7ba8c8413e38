import json
from itertools import permutations
from pathlib import Path
from unittest.mock import patch

import msgspec
import pytest
from hypothesis import given
from msgspec.structs import asdict, replace

from incidentweave.measures import network_scores
from incidentweave.measures.comparison import MEASURES, compare
from incidentweave.measures.network_scores import Scores, score
from incidentweave.network import Incident, Link, Network
from tests.examples import networks

CASES = json.loads(Path(__file__).with_name("network-scores.json").read_text())
PASSAGES = [f"d#{index}" for index in range(10)]
A, B = Incident("a", ("d#0", "d#1")), Incident("b", ("e#0", "e#1"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_scores_match_an_independent_implementation(case):
    gold = msgspec.convert(case["gold"] | {"judged": case["judged"]}, Network)
    scores = score(gold, msgspec.convert(case["system"], Network))
    assert asdict(scores) == pytest.approx(case["scores"], abs=1e-9)


def relation(network, first, second):
    """An entry of the paper's distance matrix, with None for unrelated, and the two incidents."""
    home = {ref: each.id for each in network.incidents for ref in each.passages}
    ends = home.get(first), home.get(second)
    arrows = {(link.source, link.target) for link in network.strong_links}
    if None in ends:
        return None, None
    value = (
        0 if ends[0] == ends[1] else 1 if ends in arrows else -1 if ends[::-1] in arrows else None
    )
    return value, set(ends)


@given(gold=networks(PASSAGES), system=networks(PASSAGES, partial=False))
def test_counts_give_what_the_papers_matrices_give(gold, system):
    cells = []
    for first, second in permutations(PASSAGES if gold.judged is None else gold.judged, 2):
        (truth, ends), (output, _) = relation(gold, first, second), relation(system, first, second)
        spans_two = ends and len(ends) == 2 and gold.judged_pairs is not None
        if not (output and spans_two and ends not in map(set, gold.judged_pairs)):
            cells.append((truth, output))

    def share(part, whole):
        return pytest.approx(part / whole) if whole else None

    scores = score(gold, system)
    both = [truth == output for truth, output in cells if truth and output]
    if gold.links_were_annotated:
        assert scores.link_precision == share(len(both), sum(bool(s) for _, s in cells))
        assert scores.link_recall == share(len(both), sum(bool(t) for t, _ in cells))
        assert scores.link_direction_error == share(both.count(False), len(both))
    credit = sum(1 if t == s else 0.5 for t, s in cells if None not in (t, s))
    related = sum(cell != (None, None) for cell in cells)
    assert (scores.sq_sim and scores.sq_sim**2) == share(credit, related)


@given(gold=networks(PASSAGES), system=networks(PASSAGES))
def test_the_sparse_tables_of_a_large_network_give_the_same_scores(gold, system):
    with patch.object(network_scores, "_FEW_INCIDENTS", -1):
        sparse = score(gold, system)
    assert sparse == score(gold, system)


def test_links_that_nobody_annotated_are_not_scored():
    scores = score(Network(incidents=(A, B)), Network(incidents=(A, B), links=(Link("a", "b"),)))
    assert scores == Scores(1, 1, 1, 1, mean_cluster=1, sq_sim=1)


def test_gold_for_step_one_alone_scores_nothing():
    assert score(Network(relevant=A.passages), Network(incidents=(A,))) == Scores()


def test_at_topic_level_a_system_without_topics_is_merged_along_strong_links():
    gold = Network(incidents=(replace(A, topic="t"), replace(B, topic="t")), links=())
    linked = Network(incidents=(A, B), links=(Link("a", "b"),))
    related = Network(incidents=(A, B), links=(Link("a", "b", "related"),))

    assert score(gold, linked, "topic") == Scores(1, 1, 1, 1, mean_cluster=1, sq_sim=1)
    assert score(gold, related, "topic").concentration == pytest.approx(1 / 3)
    # The gold's own links merge nothing.
    assert score(linked, linked, "topic").purity == pytest.approx(1 / 3)


def test_controls_share_step_one_with_a_system_that_was_given_it():
    gold = Network(relevant=A.passages + B.passages, incidents=(A, B))
    references = [*gold.relevant, "d#2"]
    given_step_one = replace(gold, parameters={"given_relevant": True})

    assert compare(gold, gold, references).one_cluster.cluster_precision == 2 / 10
    assert compare(gold, gold, references).one_per_document.cluster_precision == 2 / 4
    assert compare(gold, given_step_one, references).one_per_document.cluster_precision == 1


def test_every_measure_is_explained():
    keys = [measure.key for group in MEASURES.values() for measure in group]
    assert sorted(keys) == sorted(Scores.__struct_fields__)


@given(first=networks(PASSAGES), second=networks(PASSAGES))
def test_between_two_people_swapping_sides_swaps_precision_and_recall(first, second):
    first, second = replace(first, in_progress=True), replace(second, in_progress=True)
    one, other = score(first, second), score(second, first)
    assert (one.link_precision, one.purity, one.sq_sim, one.mean_all) == pytest.approx(
        (other.link_recall, other.concentration, other.sq_sim, other.mean_all)
    )


def test_pairs_that_a_person_has_not_seen_are_not_missed_links():
    incidents = (A, B, Incident("c", ("f#0",)))
    gold = Network(incidents=incidents, links=(Link("a", "b"), Link("b", "c")))
    person = replace(gold, in_progress=True, links=gold.links[:1], judged_pairs=())

    assert score(gold, person).mean_all == 1
    assert score(gold, replace(person, links=())).mean_all is None
    assert score(gold, replace(person, judged_pairs=(("b", "c"),))).link_recall == 4 / 6
