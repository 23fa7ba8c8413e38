from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from incidentweave.collection import Document
from incidentweave.incidents.description import describe
from incidentweave.text.dates import Period, time_stamps
from incidentweave.text.facts import read_facts
from incidentweave.text.furniture import furniture_in, without_run_in
from tests.examples import articles

WEDNESDAY = date(2021, 1, 6)


@pytest.mark.parametrize(
    ("text", "periods"),
    [
        ("It burned on Tuesday.", ["2021-01-05"]),
        ("It burned on Wednesday.", ["2021-01-06"]),
        ("He will be tried on Tuesday.", ["2021-01-12"]),
        ("It burned last week.", ["2020-12-28/2021-01-03"]),
        ("It burned last night, and three days ago.", ["2021-01-05", "2021-01-03"]),
        ("It burned over the weekend.", ["2021-01-02/2021-01-03"]),
        ("It burned on Dec. 30.", ["2020-12-30"]),
        ("It burned on 4th of July 2019, and in 2017.", ["2019-07-04", "2017"]),
        ("Many have died since March.", ["2020-03-01/2021-01-06"]),
        ("They may march on February 31.", []),
        ("Last updated: January 5, 2021", []),
    ],
)
def test_time_stamps_are_resolved_against_the_day_of_publication(text, periods):
    assert [each.period.isoformat() for each in time_stamps(text, WEDNESDAY)] == periods


def test_with_no_day_of_publication_only_a_full_date_is_known():
    stamps = time_stamps("On Tuesday, as on 3 May 2020", None)
    assert [each.period and each.period.isoformat() for each in stamps] == [None, "2020-05-03"]


def test_today_is_the_day_in_the_articles_own_zone():
    [facts] = read_facts(
        list(articles(("2021-01-06T23:30-05:00", ["It burned today."])).passages())
    )
    assert facts.when == Period(WEDNESDAY, WEDNESDAY)


@given(st.dates(), st.dates())
def test_a_period_survives_being_written(one, other):
    period = Period(*sorted((one, other)))
    assert Period.fromisoformat(period.isoformat()) == period


@given(
    st.dates(), st.sampled_from(["next year", "last week", "tomorrow", "99 years ago", "in may"])
)
def test_any_day_of_publication_gives_an_ordered_period_or_none(day, phrase):
    assert all(each.period.start <= each.period.end for each in time_stamps(phrase, day))


def test_who_where_and_what():
    text = "Police arrested Gen. Oren Maddock in Aleppo after Syrian rebels bombed a heart clinic."
    [facts] = read_facts(list(articles((None, [text])).passages()))
    assert (facts.characters, facts.places) == (("Oren Maddock",), ("Aleppo",))
    assert facts.actions[:2] == ("arrest", "bombing")


def test_furniture_is_notices_fixtures_and_comment_threads():
    comments = [f"Kill them all. Posted by: reader{n} | May 2" for n in range(3)]
    pages = [
        Document(id=str(n), published=f"2021-05-0{n}", passages=(f"Raid {n}.", "Video: bomb hits"))
        for n in range(1, 9)
    ]
    pages.append(Document(id="x", passages=("A raid.", "All rights reserved.", *comments, "Yes!")))
    assert list(furniture_in(pages)) == [False, True] * 8 + [False] + [True] * 5
    assert without_run_in("HOMS, Syria (Reuters) - Shells fell.") == "Shells fell."


def test_an_incident_is_described_in_the_words_of_its_reports():
    collection = articles(
        ("2021-01-06", ["Gunmen ambushed a grain convoy near Aleppo on Monday, police said."]),
        ("2021-01-07", ['"It was awful," he said.', "The convoy was ambushed on Monday."]),
    )
    about = describe(list(collection.passages()))
    assert about.title == "Gunmen ambushed a grain convoy near Aleppo on Monday"
    assert (about.date.isoformat(), about.date_is_stated) == ("2021-01-04", True)
    assert (about.place, about.key_passage) == ("Aleppo", "d0#0")


def test_an_incident_that_states_no_date_takes_that_of_its_first_report():
    about = describe(list(articles(("2021-01-06", ["A mill burned."])).passages()))
    assert (about.date.start, about.date_is_stated) == (WEDNESDAY, False)


def test_a_much_later_report_does_not_give_an_incident_its_title():
    early = ("2021-01-06", ["A gunman shot two clerks."])
    late = ("2022-03-01", ["A jury convicted the gunman who shot two clerks in Aleppo in 2021."])
    assert describe(list(articles(early, early, late).passages())).title == early[1][0][:-1]
