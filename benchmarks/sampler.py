"""The aspect sampler beside tomotopy's multi-grain LDA, and `mea-opt` on a whole collection."""

import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks import Figures
from benchmarks.corpora import collections_in
from benchmarks.meters import peak_mb
from incidentweave.collection import Collection
from incidentweave.storylines.corpus import Corpus
from incidentweave.storylines.limits import Span
from incidentweave.storylines.mea import Chain, as_text
from incidentweave.storylines.parameters import MeaParameters

SHAPE = MeaParameters()
_ROUNDS, _SWEEPS_A_ROUND = 10, 10


def measure(data: Path) -> Figures:
    corpus = Corpus(_oil_spill(data), Span())
    with threadpool_limits(1):
        figures = _beside_tomotopy(corpus) | _settling(corpus)
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        return figures | pool.submit(_whole, data).result()


def _oil_spill(data: Path) -> Collection:
    return next(collections_in(data, "storyline/t17/bpoil.json*"))


def _chain(corpus: Corpus) -> Chain:
    return Chain(as_text(corpus.counts, corpus.day_number)[0], SHAPE, seed=0)


def _beside_tomotopy(corpus: Corpus) -> Figures:
    """The same tokens and sentences. Both estimate no priors, and they take turns."""
    import tomotopy

    chain = _chain(corpus)
    peer = tomotopy.MGLDAModel(
        k_g=SHAPE.global_aspects, k_l=SHAPE.local_aspects, t=SHAPE.window, seed=1
    )
    peer.optim_interval = 0
    sentences = np.split(chain.text.terms.astype(str), chain.text.starts[1:-1])
    articles: dict[int, list[str]] = {}
    for article, terms in zip(corpus.article.tolist(), sentences, strict=True):
        if len(terms):
            articles.setdefault(article, []).extend([*terms.tolist(), "."])
    for words in articles.values():
        peer.add_doc(words, delimiter=".")

    def ours() -> None:
        for _ in range(_SWEEPS_A_ROUND):
            chain.sweep()

    def theirs() -> None:
        peer.train(_SWEEPS_A_ROUND, workers=1)

    rounds = [(_cpu_seconds(ours), _cpu_seconds(theirs)) for _ in range(_ROUNDS + 1)][1:]
    rate = len(chain.text.terms) * _SWEEPS_A_ROUND / median(each for each, _ in rounds)
    peer_rate = peer.num_words * _SWEEPS_A_ROUND / median(each for _, each in rounds)
    return {
        "sentences": len(corpus),
        "tokens": len(chain.text.terms),
        "tomotopy_tokens": peer.num_words,
        "million_tokens_per_s": rate / 1e6,
        "tomotopy_million_tokens_per_s": peer_rate / 1e6,
        "speedup_vs_tomotopy": rate / peer_rate,
    }


def _settling(corpus: Corpus) -> Figures:
    """The log joint for each token, at the default number of sweeps and well past it."""
    chain, trace = _chain(corpus), {}
    for run in range(3):

        def note(share: float, stage: str, before: int = run * SHAPE.sweeps) -> None:
            done = before + round(share * SHAPE.sweeps)
            if done in (1, 50, 100, 250) or share == 1:
                trace[done] = chain.log_joint() / len(chain.text.terms)

        chain.run(note)
    rise = (trace[SHAPE.sweeps] - trace[1]) / (trace[3 * SHAPE.sweeps] - trace[1])
    figures: Figures = {f"log_joint_at_{sweeps}": value for sweeps, value in trace.items()}
    return figures | {"share_of_rise_at_default": rise}


def _whole(data: Path) -> Figures:
    from incidentweave.storylines.systems import write_storyline

    start = time.perf_counter()
    write_storyline(_oil_spill(data), "mea-opt")
    return {
        "mea_opt_s": time.perf_counter() - start,
        "mea_opt_cpu_s": time.process_time(),
        "mea_opt_peak_mb": peak_mb(),
    }


def _cpu_seconds(work: Callable[[], None]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start
