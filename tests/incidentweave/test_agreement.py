import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score
from statsmodels.stats import inter_rater

from incidentweave.measures.agreement import Kappa, cohen_kappa, fleiss_kappa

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
    assert kappa({1: "y", 2: "y"}, {1: "y", 2: "y"}) == Kappa(2, None, observed=1, expected=1)
    assert kappa({1: "y"}, {2: "n"}) == Kappa(0)
