import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import normalize

from incidentweave.incidents.average_link import average_link
from incidentweave.incidents.pairs import similar_pairs


def random_vectors(seed, rows, terms):
    """Every row has several terms with random weights, so no two similarities tie above 0."""
    rng = np.random.default_rng(seed)
    dense = np.zeros((rows, terms))
    for row in dense:
        chosen = rng.choice(terms, size=rng.integers(2, 7), replace=False)
        row[chosen] = rng.random(len(chosen)) + 0.01
    return normalize(dense)


@given(
    seed=st.integers(0, 10**6),
    rows=st.integers(2, 700),
    terms=st.integers(8, 400),
    threshold=st.floats(0.005, 0.9),
)
def test_clusters_are_those_of_scikit_learn(seed, rows, terms, threshold):
    vectors = random_vectors(seed, rows, terms)
    expected = AgglomerativeClustering(
        n_clusters=None, metric="cosine", linkage="average", distance_threshold=1 - threshold
    ).fit_predict(vectors)

    labels = average_link(sparse.csr_array(vectors), threshold)

    assert adjusted_rand_score(expected, labels) == 1
    assert list(dict.fromkeys(labels)) == list(range(labels.max() + 1))


def test_identical_rows_form_one_cluster_and_empty_rows_stay_alone():
    rows = [[0.6, 0.8, 0]] * 900 + [[0, 0, 0]] * 2 + [[0, 0, 1]]
    assert average_link(sparse.csr_array(rows), 0).tolist() == [0] * 900 + [1, 2, 3]


def test_no_rows():
    assert average_link(sparse.csr_array((0, 3)), 0.1).tolist() == []


def test_each_cluster_keeps_its_most_similar_predecessors():
    means = sparse.csr_array([[1, 0, 0], [0, 1, 0], [0, 0, 1], [0.2, 0.7, 0.5]])
    (earlier, later), similarities = similar_pairs(means, 0.1, 2)
    assert (earlier.tolist(), later.tolist()) == ([1, 2], [3, 3])
    assert similarities == pytest.approx([0.7, 0.5])
    assert similar_pairs(means, 0.6, 2)[1] == pytest.approx([0.7])
