from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_metric import PyRouge

from incidentweave.errors import InputError
from incidentweave.measures.rouge import Match, rouge_n, rouge_su4, rouge_w, scored_tokens
from incidentweave.measures.storyline_scores import all_scores, dated_scores, mean_f1
from incidentweave.storyline import Entry, Storyline

SUMMARIES = st.lists(
    st.lists(st.sampled_from("abcdef"), min_size=1, max_size=9), min_size=1, max_size=4
)


def storyline(**texts):
    return Storyline(tuple(Entry(date(2020, 1, int(k[1:])), (v,)) for k, v in texts.items()))


@given(SUMMARIES, SUMMARIES)
def test_rouge_agrees_with_an_outside_implementation(written, reference):
    peer = PyRouge(rouge_n=(1, 2), rouge_w=True, rouge_su=True, skip_gap=4)
    expected = peer.evaluate_tokenized([written], [[reference]])
    for name, ours in {
        "rouge-1": rouge_n(written, reference, 1),
        "rouge-2": rouge_n(written, reference, 2),
        "rouge-w-1.2": rouge_w(written, reference),
        "rouge-su4": rouge_su4(written, reference),
    }.items():
        assert (*ours, ours.f1) == pytest.approx([expected[name][key] for key in "prf"])


def test_tokens_are_stemmed_after_stop_words_go_and_only_when_long():
    assert scored_tokens("The ponies was running, 4x!", {"the"}) == ["poni", "was", "run", "4x"]
    assert scored_tokens("Плотина рухнула", ()) == ["плотина", "рухнула"]


def test_words_count_for_less_the_further_their_date_is_off():
    reference = storyline(d1="dam burst", d10="mayor quit office")
    scores = dated_scores(storyline(d1="dam burst", d11="mayor quit"), reference)
    assert scores["ar1"] == pytest.approx(((2 + 2 / 2) / 4, (2 + 2 / 2) / 5))
    assert scores["ar2"] == pytest.approx(((1 + 1 / 2) / 2, (1 + 1 / 2) / 3))
    assert scores["date_f1"] == (0.5, 0.5)


def test_a_date_is_aligned_with_a_like_text_before_a_nearer_unlike_one():
    reference = storyline(d4="mayor quit", d8="dam burst")
    assert dated_scores(storyline(d5="dam burst"), reference)["ar1"].precision == 1 / 4


def test_precision_and_recall_are_averaged_before_f1():
    assert mean_f1([{"x": Match(1, 0)}, {"x": Match(0, 1)}]) == {"x": 0.5}


def test_an_empty_storyline_scores_nothing_and_a_vast_one_is_refused():
    assert set(mean_f1([all_scores(storyline(), storyline(d1="dam"))]).values()) == {0}
    with pytest.raises(InputError, match="up to 30,000 words"):
        all_scores(storyline(d1="dam " * 30_001), storyline(d1="dam"))
    with pytest.raises(InputError, match="over 4,000 characters"):
        all_scores(storyline(d1="dam"), storyline(d1="dam " * 1001))
