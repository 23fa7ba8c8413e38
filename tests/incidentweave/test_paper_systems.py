from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from incidentweave.incidents.classifiers import Features, TrainingSet
from incidentweave.incidents.relation_global import anneal
from incidentweave.incidents.systems import thread
from incidentweave.incidents.three_stage import agglomerate
from incidentweave.progress import silent
from tests.examples import MILL_TOWN, articles

ATTACK_THEN_ARREST = articles(
    ("2021-05-01", ["A bomb exploded at the Kessel mill.", "The bombing wrecked the boiler room."]),
    ("2021-05-03", ["Police arrested a foreman of the Kessel mill.", "His arrest came at dawn."]),
)


def symmetric(random, *shape):
    values = random.random(shape, dtype=np.float32)
    return (values + values.swapaxes(0, 1)) / 2


def test_baseline_groups_by_terms_and_links_from_the_earlier_report():
    shuffled = replace(MILL_TOWN, documents=MILL_TOWN.documents[::-1])
    network = thread(shuffled, "baseline", given_relevant=True)
    assert [each.passages for each in network.incidents] == [("a#0", "a#2"), ("b#0", "b#1")]
    assert [(link.source, link.target, link.type) for link in network.links] == [("i1", "i2", None)]
    strict = thread(shuffled, "baseline", given_relevant=True, parameters={"link_threshold": 0.09})
    assert strict.links == ()
    assert [each.topic for each in strict.incidents] == ["t1", "t2"]


@given(st.integers(0, 999), st.integers(1, 12))
def test_three_stage_merges_as_the_plain_algorithm_does(seed, count):
    similarities = symmetric(np.random.default_rng(seed), count, count, 3)
    thresholds = np.float32([0.45, 0.4, 0.35])
    clusters = [[row] for row in range(count)]
    while True:
        means = {
            (a, b): similarities[np.ix_(clusters[a], clusters[b])].mean(axis=(0, 1))
            for a, b in combinations(range(len(clusters)), 2)
        }
        if not (allowed := [pair for pair in means if (means[pair] >= thresholds).all()]):
            break
        first, second = max(allowed, key=lambda pair: means[pair][0])
        clusters[first] += clusters.pop(second)

    roots = agglomerate(similarities.copy(), thresholds)

    assert {row: min(each) for each in clusters for row in each} == dict(enumerate(roots))


@pytest.mark.parametrize(
    ("other", "incidents"),
    [
        ("in Aleppo on Monday", 1),
        ("in Aleppo", 1),
        ("in Homs on Monday", 2),
        ("in Aleppo in 2009", 2),
    ],
)
def test_three_stage_needs_place_and_time_to_match_where_both_are_known(other, incidents):
    texts = [f"A car bomb killed shoppers {each}." for each in ("in Aleppo on Monday", other)]
    collection = articles(*(("2021-05-04", [text]) for text in texts))
    assert len(thread(collection, "three-stage").incidents) == incidents


@pytest.mark.parametrize("name", ["boostexter", "svm", "maxent"])
def test_each_classifier_learns_a_number_and_only_boostexter_reads_words(name):
    def accuracy(examples):
        classifier = TrainingSet(examples, truth).fit(name, np.arange(100))
        return ((classifier.scores(examples) > 0.5) == truth)[100:].mean()

    random = np.random.default_rng(0)
    truth, noise = random.random(200) < 0.5, random.random((200, 2))
    assert accuracy(Features(noise + 2 * truth[:, None], [set()] * 200)) == 1
    by_words = accuracy(Features(noise, [{"shot dead"} if each else {"rain"} for each in truth]))
    assert (by_words == 1) == (name == "boostexter")


def test_story_keeps_each_article_whole():
    network = thread(ATTACK_THEN_ARREST, "story", parameters={"cluster_threshold": 0.9})
    assert [each.passages for each in network.incidents] == [("d0#0", "d0#1"), ("d1#0", "d1#1")]


@pytest.mark.parametrize("system", ["relation", "relation-global"])
def test_a_script_gives_a_link_its_type(system):
    [link] = thread(ATTACK_THEN_ARREST, system, parameters={"cluster_threshold": 0.9}).links
    assert (link.source, link.target, link.type) == ("i1", "i2", "reaction")
    assert link.reason == "The legal case script has bombing, then arrest."


@settings(max_examples=15)
@given(st.integers(0, 999))
def test_annealing_finds_the_best_network_of_five_articles(seed):
    random = np.random.default_rng(seed)
    together, linked = (symmetric(random, 5, 5) - 0.5) / 2, (symmetric(random, 5, 5, 2) - 0.5) / 4
    together[np.diag_indices(5)], linked[np.diag_indices(5)] = 0, 0

    def merit(labels):
        groups = [np.flatnonzero(np.array(labels) == each) for each in set(labels)]
        between = (linked[np.ix_(a, b)].sum(axis=(0, 1)).max() for a, b in combinations(groups, 2))
        within = sum(together[np.ix_(each, each)].sum() / 2 for each in groups)
        return within + sum(max(0, gain) for gain in between)

    best = max(map(merit, product(*(range(n + 1) for n in range(5)))))
    assert merit(anneal(together, linked, np.arange(5), seed, silent)) == pytest.approx(
        best, abs=1e-5
    )


def test_a_weak_link_says_what_two_topics_share():
    collection = articles(
        ("2021-05-01", ["Gunmen shot at Oren Maddock.", "They missed Oren Maddock twice."]),
        ("2021-09-01", ["Floods trapped Oren Maddock.", "Divers freed Oren Maddock later."]),
    )
    apart = {"cluster_threshold": 1, "link_threshold": 1}
    [link] = thread(collection, "story", parameters=apart).links
    assert (link.type, link.reason) == ("related", "Both topics involve Oren Maddock.")
    assert thread(collection, "story", parameters=apart | {"weak_links": 0}).links == ()
