from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from incidentweave.errors import InputError
from incidentweave.incidents.weave.model import checksum
from incidentweave.storylines.limits import Budget, Span
from incidentweave.storylines.systems import SYSTEMS, draft_storyline, write_storyline
from incidentweave.storylines.tasks import tasks_of
from incidentweave.storylines.weave import model
from incidentweave.storylines.weave.training import Lesson, train
from incidentweave.text.terms import STOP_WORDS
from tests.examples import articles
from tests.storyline_examples import EVENTS, FLOOD, START

DAM = "The dam above Tessaly collapsed after a week of rain."
MAYOR = "Mayor Ida Brank resigned over the failed flood warnings."
every_system = pytest.mark.parametrize("system", SYSTEMS)


def quick(system):
    return {"sweeps": 25} if "sweeps" in SYSTEMS[system].parameter_schema() else {}


def write(collection, system, **options):
    written = write_storyline(collection, system, parameters=quick(system), **options)
    passages = {passage.reference: passage.text for passage in collection.passages()}
    assert all(text in passages[ref] for entry in written.entries for text, ref in entry.sourced())
    assert len(set(written.sentences())) == len(written.sentences()) > 0
    assert [each.date for each in written.entries] == sorted(each.date for each in written.entries)
    return written


def with_articles(*more):
    return replace(FLOOD, documents=(*FLOOD.documents, *more))


@every_system
def test_the_contract(system):
    by_words = write(FLOOD, system, budget=Budget(words=120), seed=3)
    assert 90 <= by_words.word_count() <= 120
    assert not any(text.startswith("He ") for text in by_words.sentences())
    assert by_words == write(replace(FLOOD, timelines=()), system, budget=Budget(words=120), seed=3)

    span = Span(START + timedelta(2), START + timedelta(15))
    by_dates = write(replace(FLOOD, query=""), system, budget=Budget(3, 2), span=span)
    assert [len(text) for text in by_dates.by_date().values()] == [2, 2, 2]
    published = {each.id: each.published_on for each in FLOOD.documents}
    for entry in by_dates.entries:
        assert entry.date in span and not entry.end
        assert all(published[ref.partition("#")[0]] in span for ref in entry.passages)

    shares = []
    draft = draft_storyline(
        FLOOD, system, parameters=quick(system), progress=lambda share, _: shares.append(share)
    )
    assert draft.as_asked == write(FLOOD, system)
    assert draft.longest.word_count() > 2 * draft.as_asked.word_count()
    assert len(draft.longest.shortened(5).sentences()) == 5
    assert shares == sorted(shares) and 0 <= shares[0] <= shares[-1] <= 1


@every_system
def test_odd_collections_give_a_sensible_storyline(system):
    assert write(articles(("2021-05-01", [DAM])), system).by_date() == {date(2021, 5, 1): [DAM]}
    assert write(articles(("2021-05-01", ["He did."])), system).sentences() == ["He did."]
    assert write(articles(("0001-01-01", ["?!"]), ("9999-12-31", ["it is"])), system).entries

    with_a_fragment = articles(("2021-05-01", [DAM, "Rain, rain and more rain"]))
    assert write(with_a_fragment, system).sentences() == [DAM]
    assert write(with_a_fragment, system, budget=Budget(words=15)).word_count() == 15

    years_apart = articles(("2001-05-01", [DAM]), ("2021-05-01", [MAYOR]))
    written = write(years_apart, system, budget=Budget(10**9, 10**30, 10**30))
    assert (written.sentences(), written.notices) == ([DAM, MAYOR], ())

    first = FLOOD.documents[0]
    untidy = with_articles(
        replace(first, id="copy"),
        replace(first, id="undated", published=None, passages=(DAM,)),
        replace(first, id="stray", published="1970-01-01", passages=(MAYOR,)),
    )
    written = write(untidy, system)
    assert written.entries == write(FLOOD, system).entries
    assert [notice[:30] for notice in written.notices] == [
        "Left out 1 article with no dat",
        "Left out 1 article with the sa",
        "Left out 1 article dated over ",
    ]


@pytest.mark.parametrize(
    ("collection", "options", "message"),
    [
        (articles((None, [DAM])), {}, "no article has a publication date"),
        (articles(("2021-05-01", ["All rights reserved."])), {}, "no sentence of news"),
        (FLOOD, {"span": Span(date(2030, 1, 1))}, "run from 2021-05-03 to 2021-05-26"),
        (FLOOD, {"budget": Budget(words=2)}, "allow more words"),
        (FLOOD, {"seed": -1}, "the seed must be"),
        (FLOOD, {"parameters": {"chi": 1}}, "bad parameter"),
    ],
)
def test_what_cannot_be_written_gets_a_plain_message(collection, options, message):
    with pytest.raises(InputError, match=message):
        write_storyline(collection, **options)


PIECES = [
    DAM,
    MAYOR,
    "On 3 May",
    "May 1 - ",
    "yesterday",
    "last March",
    "洪水。",
    "\n",
    "*",
    " ",
    "a",
]


@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(
            st.dates(date(2019, 1, 1), date(2022, 1, 1)).map(str),
            st.lists(st.lists(st.sampled_from(PIECES), max_size=4).map(" ".join), max_size=3),
        ),
        max_size=4,
    ),
    st.sampled_from(list(SYSTEMS)),
    st.integers(10, 60),
)
def test_any_text_keeps_to_the_budget(dated_passages, system, words):
    collection = articles(("2021-05-04", [DAM]), *dated_passages)
    assert write(collection, system, budget=Budget(words=words)).word_count() <= words


def test_weave_finds_the_days_that_matter_and_says_what_happened():
    written = write(FLOOD, "weave", budget=Budget(4, 1)).by_date()
    assert list(written) == [START + timedelta(day) for day in EVENTS]
    assert all(map(str.startswith, (text for (text,) in written.values()), EVENTS.values()))


def test_weave_dates_an_event_by_what_the_text_says():
    report = "The dam above Tessaly collapsed on 28 April, an inquiry heard."
    assert list(write(articles(("2021-05-04", [report])), "weave").by_date()) == [date(2021, 4, 28)]


def test_weave_can_be_trained_and_uses_a_model_that_has_not_seen_the_articles(monkeypatch):
    lesson = Lesson(next(tasks_of(FLOOD)), STOP_WORDS)
    trained = train([lesson], held_out=[checksum(FLOOD.documents[0])])
    best = (lesson.evidence.days @ trained.days).argsort()[-4:]
    assert lesson.is_chosen[best].all()
    shipped = model.shipped_models()
    assert model.model_for(FLOOD.documents) is shipped[0] and not len(shipped[0].held_out)
    monkeypatch.setattr(model, "shipped_models", lambda: [*shipped, trained])
    assert model.model_for(FLOOD.documents) is trained


def test_mea_entries_follow_their_aspects_bursts_and_chi_makes_room_for_local_ones():
    def local_sentences(chi):
        parameters = {"chi": chi, "sweeps": 40, "global_aspects": 4, "local_aspects": 4}
        written = write_storyline(FLOOD, "mea-opt", parameters=parameters)
        aspects = {each.id: each for each in written.aspects}
        starts = [each.bursts[0].date for each in written.aspects]
        assert starts == sorted(starts)
        assert all(sum(each.curve.values()) == pytest.approx(1, 1e-3) for each in written.aspects)
        for entry in written.entries:
            assert entry.scope == aspects[entry.aspect].scope
            bursts = [(each.date, each.end) for each in aspects[entry.aspect].bursts]
            assert not entry.end or (entry.date, entry.end) in bursts
        return sum(len(entry.text) for entry in written.entries if entry.scope == "local")

    assert local_sentences(0.05) < local_sentences(0.95)
