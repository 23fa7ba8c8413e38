from collections import Counter
from datetime import date
from itertools import product

import numpy as np
import pytest
from scipy import sparse
from sklearn.metrics import adjusted_rand_score

from incidentweave.storylines.bursts import burst_periods
from incidentweave.storylines.mea import Chain, as_text, tally
from incidentweave.storylines.minka import asymmetric_prior, symmetric_prior
from incidentweave.storylines.parameters import MeaParameters
from incidentweave.storylines.sampler import Choices, Priors

SENTENCES, DAYS = [[0, 0, 0], [1], [0, 1]], [0, 0, 1]
SHAPE = MeaParameters(global_aspects=2, local_aspects=2, window=2)
PRIORS = Priors(0.7, 0.2, 0.6, 1.4, beta=0.3, gamma=0.8, lambda_=0.5)


def chain_of(sentences, days, shape):
    counts = np.array([np.bincount(each, minlength=200) for each in sentences], dtype=float)
    return Chain(as_text(sparse.csr_array(counts), np.array(days))[0], shape, seed=0)


def chance(aspects, offsets, in_aspect):
    """The paper's generative story, told one draw at a time from Pólya urns."""
    seen, total, flags = Counter(), 1.0, iter(in_aspect)

    def draw(urn, outcome, prior, priors):
        nonlocal total
        total *= (seen[urn, outcome] + prior) / (seen[urn] + priors)
        seen.update([urn, (urn, outcome)])

    for terms, day, aspect, offset in zip(SENTENCES, DAYS, aspects, offsets, strict=True):
        window, is_local = day + offset, aspect >= 2
        draw(f"psi {day}", offset, PRIORS.lambda_, 2 * PRIORS.lambda_)
        mix = PRIORS.mix_global, PRIORS.mix_local
        draw(f"rho {window}", is_local, mix[is_local], sum(mix))
        alpha = PRIORS.alpha_local if is_local else PRIORS.alpha_global
        draw(f"theta {window}" if is_local else "theta", aspect, alpha, 2 * alpha)
        for term in terms:
            draw("pi", is_own := next(flags), PRIORS.gamma, 2 * PRIORS.gamma)
            draw(f"phi {aspect}" if is_own else "phi", term, PRIORS.beta, 2 * PRIORS.beta)
    return total


def views(aspects, offsets, in_aspect):
    return [
        ("aspects", aspects),
        ("words", in_aspect),
        ("windows and scopes", offsets, tuple(each >= 2 for each in aspects)),
        ("a shared aspect", aspects[0] == aspects[2], sum(in_aspect[:3]), in_aspect[4]),
    ]


def test_the_sampler_visits_states_as_often_as_the_exact_posterior_says():
    exact, visits, sweeps = Counter(), Counter(), 60_000
    states = product(product(range(4), repeat=3), *(product((0, 1), repeat=n) for n in (3, 6)))
    for state in states:
        exact.update(dict.fromkeys(views(*state), chance(*state)))
    chain = chain_of(SENTENCES, DAYS, SHAPE)
    chain.priors = PRIORS
    for _ in range(sweeps):
        chain.sweep()
        visits.update(views(*(tuple(each.tolist()) for each in chain.choices)))
    evidence = exact.total() / 4
    for view, weight in exact.items():
        share = weight / evidence
        assert visits[view] / sweeps == pytest.approx(share, abs=7 * np.sqrt(share / sweeps)), view
    state = (each.tolist() for each in chain.choices)
    assert chain.log_joint() == pytest.approx(np.log(chance(*state)))


def test_planted_aspects_are_recovered_with_their_scope_and_the_background():
    random = np.random.default_rng(1)
    days = np.repeat(np.arange(30), 30)
    planted = np.where(random.random(900) < 0.5, random.integers(2, size=900), 2 + days // 10)
    lengths = [400, *[8] * 899]  # one is long enough to underflow, were it not rescaled
    sentences = [
        [*random.integers(10, size=4), *(10 + 20 * each + random.integers(20, size=length))]
        for each, length in zip(planted, lengths, strict=True)
    ]
    chain = chain_of(sentences, days, MeaParameters(global_aspects=4, local_aspects=3, sweeps=200))
    chain.run()
    found = chain.choices.aspect
    assert adjusted_rand_score(planted, found) > 0.9
    assert np.mean((found >= 4) == (planted >= 2)) > 0.95
    assert found[0] == np.bincount(found[planted == planted[0]]).argmax()
    assert np.mean(chain.choices.in_aspect == (chain.text.terms >= 10)) > 0.9
    recounted = tally(chain.text, Choices(*chain.choices), chain.shape)
    assert all(map(np.array_equal, chain.counts, recounted))


def test_minkas_estimates_find_the_prior_that_made_the_counts():
    random = np.random.default_rng(0)
    counts = random.multinomial(40, random.dirichlet([0.3] * 6, 3000))
    assert symmetric_prior(counts, start=1) == pytest.approx(0.3, rel=0.05)
    counts = random.multinomial(40, random.dirichlet([0.5, 1.5], 3000))
    assert asymmetric_prior(counts, np.ones(2)) == pytest.approx([0.5, 1.5], rel=0.1)


def test_an_aspect_may_burst_twice_and_no_burst_crosses_a_silence():
    days = date(2020, 1, 1).toordinal() + np.array([0, 1, 2, 3, 4, 5, 6, 7, 20, 21, 22, 23])
    curve = np.array([1, 12, 20, 9, 1, 1, 1, 18, 9, 1, 1, 1]) / 75
    found = burst_periods(days, curve, np.full(12, 1 / 12))
    assert [(b.date.day, b.peak.day, b.end.day) for b in found] == [(2, 3, 4), (8, 8, 8)]
    assert len(burst_periods(days, curve, curve)) == 1
