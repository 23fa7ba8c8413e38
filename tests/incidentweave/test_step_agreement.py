"""Steps 2 and 3, against a plain walk over every pair of passages."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from incidentweave.majority import place_passages
from incidentweave.measures import steps
from incidentweave.measures.agreement import fleiss_kappa, measure_agreement
from incidentweave.measures.tallies import resampled
from incidentweave.network import Incident, Network
from incidentweave.opinions import Opinion
from tests.examples import REFERENCES, networks

DOCUMENTS = np.array([0, 0, 0, 1, 1, 1])
teams = st.lists(networks(), min_size=2, max_size=3)


def pair_labels(network, step):
    homes = {REFERENCES.index(ref): x.id for x in network.incidents for ref in x.passages}
    strong = {(link.source, link.target) for link in network.strong_links}
    seen = [*(network.judged_pairs or ()), *((x.source, x.target) for x in network.links or ())]
    labels = {}
    for pair in combinations(sorted(homes), 2):
        one, other = (homes[row] for row in pair)
        is_compared = network.judged_pairs is None or {one, other} in map(set, seen)
        if step == 2:
            labels[pair] = one == other
        elif one != other and network.links is not None and is_compared:
            labels[pair] = ((one, other) in strong) - ((other, one) in strong)
    return labels


@pytest.mark.parametrize("step", [2, 3])
@given(team=teams)
def test_figures_resamples_and_disagreements_match_the_pairs(step, team):
    opinions = [Opinion(each, REFERENCES) for each in team]
    labels = [pair_labels(each, step) for each in team]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(steps, "_ROWS_AT_ONCE", 4)
        tally = steps.tally_step(step, opinions, DOCUMENTS, seed=0)
    found, expected = measure_agreement(tally).fleiss, fleiss_kappa(labels)
    assert found.items == expected.items
    assert (found.kappa, found.observed) == pytest.approx((expected.kappa, expected.observed))

    used = [pair for pair, n in Counter(p for own in labels for p in own).items() if n > 1]
    differing = [p for p in used if len({own[p] for own in labels if p in own}) > 1]
    assert sum(each.items for each in steps.disagreements(step, opinions)) == len(differing)
    if len({DOCUMENTS[row] for pair in used for row in pair}) == 2:
        draws = zip(resampled(np.ones(2, dtype=int), 0), tally.counts[:20], strict=False)
        for times, counts in draws:
            assert counts.sum() == sum(times[list({*DOCUMENTS[list(p)]})].prod() for p in used)


def grouping(letters):
    groups = {
        key: [r for r, x in zip(REFERENCES, letters, strict=True) if x == key] for key in letters
    }
    incidents = tuple(Incident(key, tuple(refs)) for key, refs in groups.items() if key != ".")
    return Opinion(Network(relevant=tuple(REFERENCES), incidents=incidents), REFERENCES)


@pytest.mark.parametrize(
    ("coders", "expected"),
    [
        ("aabbcc xxyyzz", "001122"),
        ("aaabbb aaabbb aabbbb", "111000"),
        ("aaabbb aabbbb", "11?000"),
        ("aaaaaa aaabbb", "000???"),
        ("aaabbb aa.bb.", "000111"),
        ("aaabb. aa.bb.", "00011?"),
    ],
)
def test_the_majority_grouping_leaves_ties_open(coders, expected):
    placed = ["?"] * 6
    for placing in place_passages([grouping(each) for each in coders.split()], np.arange(6)):
        for row in placing.rows:
            placed[row] = "?" if placing.incident is None else str(placing.incident)
    assert "".join(placed) == expected
