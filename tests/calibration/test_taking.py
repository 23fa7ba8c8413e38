from collections import Counter

from calibration.models import Answer, Participant, Reading
from calibration.studies import set_state


def only_show(study, kind):
    for part in study.parts.all():
        part.conditions.exclude(kind=kind).delete()


def test_questions_come_first_then_the_material_and_never_the_answers(study, arrive):
    only_show(study, "articles")
    person = arrive()
    before, during = person.look(), person.start()
    assert "What was set on fire?" in before
    assert "Rioters" not in before
    assert "Rioters set fire" in during
    assert "pulp works" not in before + during


def test_a_network_shows_one_passage_an_incident_and_nothing_of_the_gold(study, arrive):
    only_show(study, "network")
    page = arrive().start()
    assert page.count('class="passage"') == 2
    assert sum(text in page for text in ("paper mill on Friday night.", "burned all night.")) == 1
    assert not any(text in page for text in ("Gold fire", "shots", "budget", "/collections/"))


def test_a_reload_or_a_second_start_gains_no_time(arrive, wait):
    person = arrive()
    person.start()
    wait(200)
    person.client.post(person.url, {"start": person.reading.pk})
    person.look()
    assert 90 < person.save()["seconds_left"] <= 100


def test_after_the_deadline_the_material_is_gone_and_an_answer_is_not_scored(study, arrive, wait):
    person = arrive()
    person.start()
    person.save("the mill")
    wait(301)
    person.save("the mill", "two", typed_at=299)
    wait(5)
    person.save("changed", typed_at=300)

    assert [*Answer.objects.order_by("question_id").values_list("text", "late_text")] == [
        ("the mill", "changed"),
        ("two", ""),
    ]
    first = person.reading
    assert "Start the clock" in person.look()
    person.client.post(person.url, {"start": first.pk})
    assert "Start the clock" in person.look()


def test_saves_that_come_twice_or_out_of_order_lose_nothing(arrive):
    person = arrive()
    person.start()
    for text, moment in ("paper mill", 9), ("pap", 8), ("paper mill", 9):
        person.save(text, typed_at=moment, find_attempts=moment)
    assert (Answer.objects.get().text, Reading.objects.get().find_attempts) == ("paper mill", 9)


def test_assignment_is_balanced_and_nobody_reads_a_collection_twice(arrive):
    people = [arrive() for _ in range(6)]
    for person in people * 2:
        person.read("mill")
    assert set(Counter(Reading.objects.values_list("condition", flat=True)).values()) == {2}
    assert len(set(Reading.objects.values_list("participant", "part"))) == 12
    assert Participant.objects.first().code in people[0].look()


def test_the_places_of_people_who_left_are_offered_again(arrive, wait):
    for _ in range(4):
        arrive().read("mill")
    arrive().look()
    arrive().start()
    abandoned = set(Reading.objects.filter(finished_at=None).values_list("condition", flat=True))
    wait(3600)

    newcomers = [arrive(), arrive()]
    for person in newcomers:
        person.look()

    assert {person.reading.condition_id for person in newcomers} == abandoned
    assert Reading.objects.counted().count() == 4


def test_a_participant_joins_once(study, arrive, client):
    person = arrive("?PROLIFIC_PID=abc")
    assert person.client.get(study.link).url == person.url
    assert "has joined already" in client.post(f"{study.link}?participant=abc").text
    assert Participant.objects.get().panel_id == "abc"


def test_two_people_can_take_turns_at_one_computer(study, client):
    first, second = (client.post(f"{study.link}?participant={name}").url for name in "ab")
    assert client.get(f"{study.link}?participant=a").url == first != second


def test_closing_turns_people_away_but_lets_a_reading_end(owner, study, arrive, client):
    person = arrive()
    person.start()
    set_state(member=owner, study=study, state="closed")
    assert "not open" in client.post(study.link).text
    person.save("mill", is_finished="true")
    assert "completion code" in person.look()
    assert Answer.objects.get().text == "mill"


def test_one_participant_cannot_save_for_another(arrive):
    one, other = arrive(), arrive()
    one.start()
    assert other.client.post(f"{other.url}{one.reading.pk}/").status_code == 404


def test_participants_are_numbered_within_their_study_and_no_number_comes_back(study, arrive):
    elsewhere = study.project.studies.create(name="Another")
    elsewhere.participants.create(secret_hash="first", number=1)
    for _ in range(2):
        arrive()
    study.participants.last().delete()
    arrive()
    assert [str(each) for each in study.participants.all()] == ["P1", "P3"]


def test_the_researcher_is_excluded_unless_the_computer_is_shared(owner, study, visit):
    browser = visit(owner)
    own = browser.post(study.link).url
    assert browser.get(study.link).url == own
    next_persons = browser.post(f"{study.link}?shared").url
    assert browser.get(study.link).url == next_persons != own
    assert [bool(each.excluded_because) for each in study.participants.all()] == [True, False]
