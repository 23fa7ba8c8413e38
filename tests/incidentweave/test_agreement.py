from itertools import permutations

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats import inter_rater

from incidentweave.measures.agreement import cohen_kappa, fleiss_kappa, krippendorff_alpha

labels = st.sampled_from("abc")
ratings_with_gaps = st.dictionaries(st.integers(0, 15), labels, min_size=6)


@given(ratings_with_gaps, ratings_with_gaps)
def test_cohen_matches_scikit_learn_on_the_items_both_rated(first, second):
    shared = [(first[item], second[item]) for item in first if item in second]
    assume(len({label for pair in shared for label in pair}) > 1)
    result = cohen_kappa(first, second)
    assert result.items == len(shared)
    assert result.kappa == pytest.approx(cohen_kappa_score(*zip(*shared, strict=True)))


@given(st.lists(st.lists(labels, min_size=4, max_size=4), min_size=1))
def test_fleiss_matches_statsmodels_without_gaps(items):
    assume(len(np.unique(items)) > 1)
    coders = [dict(enumerate(column)) for column in zip(*items, strict=True)]
    expected = inter_rater.fleiss_kappa(inter_rater.aggregate_raters(items)[0])
    assert fleiss_kappa(coders).kappa == pytest.approx(expected)


def test_fleiss_with_gaps():
    # Items agree 1, 1/3 and 1, so 7/9. The pool has 4 y and 3 n, so chance is 25/49.
    result = fleiss_kappa([{1: "y", 2: "y", 3: "n", 4: "n"}, {1: "y", 2: "y"}, {2: "n", 3: "n"}])
    assert result.items == 3
    assert result.kappa == pytest.approx((7 / 9 - 25 / 49) / (1 - 25 / 49))


@pytest.mark.parametrize("kappa", [cohen_kappa, lambda *coders: fleiss_kappa(coders)])
def test_undefined_kappa_is_none_and_keeps_raw_agreement(kappa):
    alike, apart = kappa({1: "y", 2: "y"}, {1: "y", 2: "y"}), kappa({1: "y"}, {2: "n"})
    assert (alike.items, alike.kappa, alike.interval, alike.observed) == (2, None, None, 1)
    assert (apart.items, apart.left_out, apart.kappa, apart.observed) == (0, 2, None, None)


@given(st.lists(ratings_with_gaps, min_size=2, max_size=4))
def test_alpha_is_one_less_the_ratio_of_disagreements(coders):
    units = [[each[item] for each in coders if item in each] for item in range(16)]
    units = [unit for unit in units if len(unit) > 1]
    values = [label for unit in units for label in unit]
    assume(len(set(values)) > 1)

    def differing(labels):
        return sum(one != other for one, other in permutations(labels, 2)) / (len(labels) - 1)

    expected = 1 - sum(map(differing, units)) / differing(values)
    assert krippendorff_alpha(coders).alpha == pytest.approx(expected)


def test_coders_who_never_differ_get_no_interval():
    labels = dict(enumerate("yynnyn"))
    agreed = cohen_kappa(labels, labels)
    assert (agreed.kappa, agreed.interval, agreed.observed_interval) == (1, None, None)


def test_the_interval_holds_the_true_kappa_about_95_times_in_100():
    # Two coders who each flip a fair coin's result one time in ten have kappa 0.64.
    random, held = np.random.default_rng(0), 0
    for _ in range(200):
        truth = random.random(150) < 0.5
        coders = (dict(enumerate(truth ^ (random.random(150) < 0.1))) for _ in range(2))
        low, high = cohen_kappa(*coders).interval
        held += low <= 0.64 <= high
    assert 180 <= held <= 197
