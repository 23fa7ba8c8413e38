import pytest

from incidentweave.text.sentences import sentences_in
from incidentweave.text.standing import Standing, says_itself_twice, standing_of

NEWS = "The dam above Tessaly collapsed after a week of rain."


@pytest.mark.parametrize(
    ("passage", "expected"),
    [
        (
            f"Mr. Holt left the U.S. on Jan. 5. {NEWS}",
            [("Mr. Holt left the U.S. on Jan. 5.", ""), (NEWS, "")],
        ),
        (f"TESSALY (Reuters) - {NEWS}", [(NEWS, "")]),
        (f"* May 9 - {NEWS}", [(NEWS, "May 9")]),
        (f"Here is how it went: May 9, 2021 - {NEWS}", [(NEWS, "May 9, 2021")]),
        (f"TESSALY, 6:49 p.m. ET, 1:49 a.m. local: {NEWS}", [(NEWS, "")]),
        (f"Valley counts cost of dam failure {NEWS}", [(NEWS, "")]),
        ("The dam fell at 3:15 a.m. Sunday morning.", None),
        (f"Crews left at 5 p.m. {NEWS}", [("Crews left at 5 p.m.", ""), (NEWS, "")]),
        ("The mayor told The Orle Post that she would stay.", None),
    ],
)
def test_what_was_run_into_a_sentence_is_cut_off(passage, expected):
    assert sentences_in(passage, 0) == (expected or [(passage, "")])


@pytest.mark.parametrize(
    ("standing", "sentence"),
    [
        (Standing.ALONE, NEWS),
        (Standing.ALONE, 'Mayor Brank said "we will rebuild" and that she would stay.'),
        (Standing.ALONE, "Heavy rain closed the Orle road on May 9, 2021."),
        (Standing.ALONE, "Плотина над городом рухнула после недели сильных дождей."),
        (Standing.ROUGH, "Will the dam above Tessaly hold for another week?"),
        (Standing.ROUGH, "The dam held."),
        (Standing.LEANING, "He said the dam above Tessaly had been inspected."),
        (Standing.LEANING, "On Monday, she said the dam had been inspected twice."),
        (Standing.LEANING, "But the dam above Tessaly had been inspected twice."),
        (Standing.LEANING, "Frankly I think the council should all be sacked."),
        (Standing.LEANING, "Boats lie in a street in Tessaly, May 9, 2021."),
        (Standing.LEANING, "Read more about the flood at www.orle.example today."),
    ],
)
def test_whether_a_sentence_stands_alone(standing, sentence):
    assert standing_of(sentence) is standing


def test_a_headline_shows_by_saying_the_same_twice():
    assert says_itself_twice("Tessaly dam collapses Tessaly lost its dam after a week of rain.")
    assert not says_itself_twice(NEWS)
