import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.study import simulated_study
from exchange.sample import COLLECTION_FILE
from incidentweave.formats.collection_json import read_collection
from incidentweave.measures.break_even import against_articles, break_even
from incidentweave.measures.network_scores import score
from incidentweave.studies.answers import answer_key
from incidentweave.studies.degrading import degrade
from incidentweave.studies.design import question_order
from incidentweave.studies.material import Shown, is_answerable
from tests.examples import MILL_TOWN

SAMPLE = read_collection(COLLECTION_FILE)
# Table 3 of Feng and Allan: correct with the documents, then (correct, similarity) for networks.
TABLE_3 = [
    (4, [(6, 21), (1, 25), (5, 28), (6, 32)]),
    (3, [(3, 19), (2, 26), (5, 30), (5, 37)]),
    (2, [(2, 19), (3, 24), (4, 26), (6, 34)]),
]


def test_eight_of_the_papers_ten_networks_at_20_percent_beat_the_documents():
    verdicts = [
        against_articles(correct, documents)
        for documents, networks in TABLE_3
        for correct, similarity in networks
        if similarity >= 20
    ]
    assert (verdicts.count("better"), len(verdicts)) == (8, 10)


@settings(max_examples=12)
@given(st.integers(15, 95), st.integers(0, 99))
def test_degrading_lands_on_its_target_and_keeps_no_name_of_the_gold(percent, seed):
    degraded = degrade(SAMPLE, percent / 100, seed)
    degraded.network.check(SAMPLE.references())
    assert degraded.is_on_target
    assert score(SAMPLE.gold, degraded.network).sq_sim == pytest.approx(percent / 100, abs=0.01)
    assert not any(
        each.label or each.topic or each.id[0] != "i" for each in degraded.network.incidents
    )
    assert degraded == degrade(SAMPLE, percent / 100, seed)


def test_a_target_that_cannot_be_reached_is_reported():
    degraded = degrade(MILL_TOWN, 0.98)
    assert not degraded.is_on_target
    assert degraded.similarity == score(MILL_TOWN.gold, degraded.network).sq_sim


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("Twenty-one", " 21. ", True),
        ("1,200", "one thousand two hundred", True),
        ("the St. Orla's", "st orlas", True),
        ("Café", "cafe", True),
        ("1.5", "15", False),
        ("2-1", "21", False),
        ("1.5", "1-5", False),
        ("1.5", "1,5", True),
        ("one two", "12", False),
        ("?", "", False),
    ],
)
def test_answers_match_whatever_their_spelling(one, other, is_same):
    assert (answer_key(one) == answer_key(other)) == is_same


@pytest.mark.parametrize(
    ("shown", "is_enough"),
    [
        (Shown("Both guards died.", ["a#0"]), True),
        (Shown("Two dead", ["a#0", "a#1"]), True),
        (Shown("Guards dead", ["a#0", "a#1"]), False),
        (Shown("Two ships sank.", ["b#0"]), False),
        (Shown("Two die.", []), True),
    ],
)
def test_a_question_can_be_answered_only_from_its_own_passages(shown, is_enough):
    assert is_answerable([shown], ["2"], {"a#0": "Both guards died."}) == is_enough


@given(st.permutations(range(10)), st.integers(0, 99))
def test_questions_do_not_follow_the_articles(places, seed):
    order = question_order(places, seed)
    assert sorted(order) == list(range(10))
    assert abs(np.corrcoef([places[n] for n in order], range(10))[0, 1]) < 0.1


def test_the_interval_covers_a_known_break_even_and_the_curve_crosses_there():
    covered = 0
    for seed in range(20):
        truth, readings = simulated_study(seed)
        estimate, fit, _ = break_even(readings)
        if estimate:
            covered += estimate.low <= truth <= estimate.high
            crossing = fit.share_correct(estimate.value).value
            assert crossing == pytest.approx(fit.share_correct(None).value)
    assert covered >= 17


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda each: each._replace(participant=each.participant % 9), "10 participants"),
        (lambda each: each._replace(similarity=each.similarity and 0.5), "two similarities"),
        (lambda each: each._replace(similarity=each.similarity and 1 - each.similarity), "did not"),
        (lambda each: each._replace(correct=each.correct if each.similarity else 1), "lies below"),
        (lambda each: each._replace(collection=each.similarity), "cannot be fitted"),
        (lambda each: each._replace(correct=0), ""),
    ],
)
def test_data_that_cannot_fix_a_break_even_give_a_reason_and_no_number(change, cause):
    found = break_even([change(each) for each in simulated_study(0)[1]])
    assert found.estimate is None
    assert found.why_not
    assert cause in found.why_not
