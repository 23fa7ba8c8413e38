from datetime import date
from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from incidentweave.browsing.atlas import Atlas
from incidentweave.browsing.copies import fold_copies
from incidentweave.browsing.drawing import CARD_HEIGHT, CARD_WIDTH, draw
from incidentweave.browsing.scene import scene_of
from incidentweave.browsing.search import Filters, Index
from incidentweave.network import Incident, Link, Network
from incidentweave.text.dates import Period
from incidentweave.text.phrasing import period_in_words
from tests.examples import MILL_TOWN, articles


def atlas_of(dates, links, is_stated=True):
    collection = articles((None, ["A raid."] * len(dates)))
    incidents = tuple(
        Incident(str(n), (ref := f"d0#{n}",), date=day, date_is_stated=is_stated, key_passage=ref)
        for n, day in enumerate(dates)
    )
    return Atlas(collection, Network(incidents=incidents, links=tuple(links)))


@st.composite
def atlases(draw):
    """Links may form cycles, and run against the dates."""
    days = st.sampled_from([None, "2021-05-01", "2021-05-02", "2021-05-03", "2021-06"])
    dates = draw(st.lists(days, min_size=2, max_size=16))
    pairs = draw(st.sets(st.sampled_from([*combinations(map(str, range(len(dates))), 2)])))
    kinds, steps = st.sampled_from([None, "related"]), st.sampled_from([1, -1])
    return atlas_of(dates, [Link(*pair[:: draw(steps)], draw(kinds)) for pair in sorted(pairs)])


def drawing_of(atlas):
    return draw(list(atlas.cards.values()), atlas.network.links)


@given(atlases())
def test_time_runs_one_way_and_no_card_is_under_another_or_under_a_line(atlas):
    drawing = drawing_of(atlas)

    days = [spot.card.day for spot in sorted(drawing.spots, key=lambda spot: (spot.y, spot.x))]
    assert days == sorted(card.day for card in atlas.cards.values())
    for one, other in combinations(drawing.spots, 2):
        assert abs(one.x - other.x) > CARD_WIDTH or abs(one.y - other.y) > CARD_HEIGHT
    spots = {spot.card.id: spot for spot in drawing.spots}
    for link, points, _ in drawing.routes:
        for key, (x, y) in (link.source, points[0]), (link.target, points[-1]):
            assert 0 < x - spots[key].x < CARD_WIDTH
            assert y - spots[key].y in (0, pytest.approx(CARD_HEIGHT))
        for segment in pairwise(points):
            (left, right), (top, bottom) = map(sorted, zip(*segment, strict=True))
            assert (left == right) != (top == bottom)
            assert 0 < left <= right < drawing.width
            for _, x, y, _ in drawing.spots:
                is_beside = right < x or left > x + CARD_WIDTH
                assert is_beside or bottom <= y or top >= y + CARD_HEIGHT


def test_an_incident_that_was_reported_late_is_drawn_above_what_it_led_to():
    atlas = atlas_of(["2021-05-01", "2021-05-09"], [Link("1", "0")], is_stated=False)
    assert [spot.card.id for spot in drawing_of(atlas).spots] == ["1", "0"]


@pytest.mark.parametrize(("confidence", "drawn"), [(0.5, 7), (None, 28)])
def test_a_tangle_of_a_systems_links_is_thinned_but_a_persons_never(confidence, drawn):
    links = [Link(*pair, confidence=confidence) for pair in combinations("01234567", 2)]
    scene = scene_of(list(atlas_of([None] * 8, links).cards.values()), links)
    assert (len(scene.drawing.routes), scene.links_left_out) == (drawn, 28 - drawn)


def test_lone_incidents_stand_aside_from_the_linked_ones():
    scene = scene_of(list(atlas_of([None] * 20, []).cards.values()), [Link("3", "4")])
    assert (len(scene.drawing.spots), len(scene.asides)) == (2, 18)


@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ({"q": "RIOT"}, ["fire", "shots"]),
        ({"q": "rioters brídge"}, ["shots"]),
        ({"q": "“paper mill”"}, ["fire"]),
        ({"q": '"mill paper'}, ["fire"]),
        ({"q": '"mill paper"'}, []),
        ({"q": "* ("}, ["fire", "shots"]),
        ({"person": "police"}, ["shots"]),
        ({"place": "bri"}, []),
        ({"source": "town post"}, ["fire"]),
        ({"type": "reaction"}, ["fire", "shots"]),
        ({"type": "related"}, []),
        ({"after": date(2021, 5, 2)}, ["shots"]),
        ({"before": date(2021, 4, 30)}, ["fire"]),
    ],
)
def test_filters(filters, found):
    cards = Index(Atlas(MILL_TOWN, MILL_TOWN.gold)).find(Filters(**filters))
    assert [card.id for card in cards] == found


def test_wire_copies_are_folded_unless_a_number_or_a_denial_differs():
    text = "Gunmen ambushed a grain convoy on the mountain road and {}, an army spokesman said{}"
    endings = [("killed two", "."), ("killed two", " today."), ("killed 9", "."), ("killed no", "")]
    passages = articles((None, [text.format(*each) for each in endings])).passages()
    assert [[p.position for p in group] for group in fold_copies(passages)] == [[0, 1], [2], [3]]


def test_a_date_that_a_file_gives_in_its_own_words_is_shown_as_it_is():
    gold = replace(MILL_TOWN.gold, incidents=(Incident("x", ("a#0",), date="Easter"),), links=())
    assert Atlas(MILL_TOWN, gold).cards["x"].when == "Easter"


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("2024-03-04", "4 Mar 2024"),
        ("2024-03", "Mar 2024"),
        ("2024", "2024"),
        ("2024-03-04/2024-03-09", "4-9 Mar 2024"),
        ("2024-03-04/2025-03-09", "4 Mar 2024 - 9 Mar 2025"),
    ],
)
def test_periods_in_words(written, words):
    assert period_in_words(Period.fromisoformat(written)) == words.replace("-", "\N{EN DASH}")
