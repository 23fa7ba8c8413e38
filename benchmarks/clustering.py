"""Our average link beside scikit-learn's, on the same vectors, each in a process of its own."""

import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from benchmarks import Figures
from benchmarks.corpora import real_news
from benchmarks.meters import peak_mb
from incidentweave.incidents.parameters import BaselineParameters
from incidentweave.text.weights import unit_vectors

PASSAGES = 20_000
THRESHOLD = BaselineParameters().cluster_threshold

Labels = NDArray[np.intp]
Method = Callable[[sparse.csr_array], Labels]


def measure(data: Path) -> Figures:
    texts = [passage.text for passage in real_news(data, PASSAGES).passages()]
    labels, seconds, peak = _in_a_new_process(_ours, texts)
    peer_labels, peer_seconds, peer_peak = _in_a_new_process(_scikit_learn, texts)
    from sklearn.metrics import adjusted_rand_score

    return {
        "passages": len(texts),
        "clusters": int(labels.max()) + 1,
        "seconds": seconds,
        "sklearn_seconds": peer_seconds,
        "speedup_vs_sklearn": peer_seconds / seconds,
        "peak_mb": peak,
        "sklearn_peak_mb": peer_peak,
        "adjusted_rand_vs_sklearn": adjusted_rand_score(labels, peer_labels),
    }


# Each method imports its own library, so that neither counts in the other's memory.


def _ours(vectors: sparse.csr_array) -> Labels:
    from incidentweave.incidents.average_link import average_link

    return average_link(vectors, THRESHOLD)


def _scikit_learn(vectors: sparse.csr_array) -> Labels:
    from sklearn.cluster import AgglomerativeClustering
    from sklearn.metrics.pairwise import cosine_distances

    model = AgglomerativeClustering(
        n_clusters=None, metric="precomputed", linkage="average", distance_threshold=1 - THRESHOLD
    )
    return model.fit_predict(cosine_distances(vectors))


def _in_a_new_process(method: Method, texts: list[str]) -> tuple[Labels, float, float]:
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        return pool.submit(_timed, method, texts).result()


def _timed(method: Method, texts: list[str]) -> tuple[Labels, float, float]:
    vectors = unit_vectors(texts)
    method(vectors[:50])  # Imports and compilation are not timed.
    start = time.perf_counter()
    labels = method(vectors)
    seconds = time.perf_counter() - start
    return labels, seconds, peak_mb()
