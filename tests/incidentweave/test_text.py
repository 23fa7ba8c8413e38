from math import hypot, log

import pytest

from incidentweave.text.phrasing import opening_words
from incidentweave.text.terms import STOP_WORDS, stemmer, words
from incidentweave.text.weights import unit_vectors


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("The rioters' FIRES were burning", ["rioter", "fire", "burn"]),
        ("cafe\u0301 caf\u00e9", ["caf\u00e9", "caf\u00e9"]),
        ("पुलिस हमला।", ["पुलिस", "हमला"]),
        ("警察 fired", ["警", "察", "fire"]),
    ],
)
def test_terms(text, terms):
    assert stemmer().stemWords([word for word in words(text) if word not in STOP_WORDS]) == terms


def test_weights_are_okapi_tf_times_inquery_idf():
    def weight(tf, df):
        return tf / (tf + 0.5 + 1.5 * 3 / 2) * log(2.5 / df) / log(3)

    bomb, mill = weight(tf=2, df=1), weight(tf=1, df=2)
    vectors = unit_vectors(["bomb bomb mill", "mill"]).toarray()
    assert vectors[0] == pytest.approx([bomb / hypot(bomb, mill), mill / hypot(bomb, mill)])
    assert vectors[1] == pytest.approx([0, 1])


def test_a_long_opening_is_cut_at_a_word():
    assert opening_words(" A  short\none ") == "A short one"
    assert opening_words("harbour, " * 30) == "harbour, " * 7 + "harbour…"
