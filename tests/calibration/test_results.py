import csv
import io

import pytest

from annotation.decisions import decide
from calibration import conditions, studies
from calibration.grading import Marker
from calibration.models import Grade, Participant
from calibration.results import results_of
from incidentweave.errors import InputError
from tests.examples import STUDY_QUESTIONS


def test_opening_freezes_the_material_and_it_outlives_its_collection(owner, study, arrive):
    part = study.parts.first()
    with pytest.raises(InputError, match="frozen"):
        studies.save_question(member=owner, part=part, **STUDY_QUESTIONS[0])
    with pytest.raises(InputError, match="frozen"):
        conditions.add_degraded(member=owner, part=part, targets=[0.3])
    with pytest.raises(InputError, match="frozen"):
        studies.update_study(member=owner, study=study, seconds=10)
    owner.project.collections.all().delete()
    assert "mill" in arrive().start()
    with pytest.raises(InputError, match="people have joined"):
        studies.set_state(member=owner, study=study, state="draft")


def test_a_study_with_nothing_to_ask_cannot_be_opened(owner, collection):
    empty = studies.create_study(member=owner, name="x", collections=[collection.pk])
    with pytest.raises(InputError, match=r"has no questions; .* no condition but the articles"):
        studies.set_state(member=owner, study=empty, state="open")


def test_a_design_with_a_fault_leaves_nothing(owner, collection, visit):
    part = {"collection": collection.pk, "questions": [STUDY_QUESTIONS[0] | {"passages": ["z#1"]}]}
    path = f"/api/projects/{owner.project_id}/studies/"
    assert "z#1" in visit(owner).post_json(path, {"name": "x", "collections": [part]}).text
    assert not owner.project.studies.exists()


def test_a_persons_network_in_a_study_keeps_other_reviewers_blind(owner, draft, add_member, visit):
    part = draft.parts.first()
    for decision in ({"kind": "judge", "answer": "yes"}, {"kind": "group", "incident": "x"}):
        decide(member=owner, collection=part.collection, passage="a#0", **decision)
    own = part.collection.networks.get(author=owner.user)
    condition = conditions.add_network(member=owner, part=part, network_id=own.pk)
    other, path = (
        visit(add_member("adjudicator")),
        f"/study-parts/{part.pk}/conditions/{condition.pk}/",
    )
    assert (visit(owner).get(path).status_code, other.get(path).status_code) == (200, 403)
    assert other.post(draft.get_absolute_url(), {"action": "pilot"}).status_code == 403


def test_like_answers_are_graded_together_and_scores_wait_for_them(owner, study, arrive, visit):
    for answer in ("A factory", " FACTORY.", "The Paper-Mill") * 2:
        arrive().read(answer, "2")
    queue = Marker(study).queue()
    assert {each.key for each in queue} == {"factory"}
    assert sum(each.spellings.total() for each in queue) == 4
    assert all(cell.correct is None for row in results_of(study).table.values() for cell in row)

    client, path = visit(owner), f"/studies/{study.pk}/grading/"
    assert not any(word in client.get(path).text for word in ("Gold", "Articles", "P1"))
    for each in queue:
        client.post(path, {"question": each.question.pk, "key": each.key, "verdict": "wrong"})

    cells = client.get(f"/api/studies/{study.pk}/results/").json()["cells"]
    assert sorted(cell["correct"] for cell in cells) == [1, 1, 1, 1, 2, 2]
    assert [cell["upper_bound"] for cell in cells if cell["condition"] == "Articles"] == [2, 2]
    assert "at least 10 participants" in client.get(f"/studies/{study.pk}/results/").text


def test_pilots_and_excluded_people_do_not_count(owner, study, arrive, visit):
    client, path = visit(owner), f"/studies/{study.pk}/participants/"
    pilot, excluded, counted = arrive(), arrive(), arrive()
    first, second, third = Participant.objects.all()
    for person in (pilot, excluded, counted):
        person.read("a shed")
    Participant.objects.filter(pk=first.pk).update(is_pilot=True)
    client.post(path, {"id": second.pk, "reason": "Searched"})
    assert results_of(study).readings == 1

    [(question, key, _)] = Marker(study).queue()
    Grade.objects.create(question=question, key=key, is_correct=False)
    for participant in (first, second, third):
        client.post(path, {"id": participant.pk, "delete": ""})
    assert not Grade.objects.exists()


def test_the_csv_has_a_row_for_each_question_and_runs_no_formula(owner, study, arrive, visit):
    arrive("?participant=%40x").read("=1+1", "Two")
    content = visit(owner).get(f"/api/studies/{study.pk}/answers/").content.decode("utf-8-sig")
    rows = {row["answer"]: row for row in csv.DictReader(io.StringIO(content))}
    assert {answer: row["correct"] for answer, row in rows.items()} == {"'=1+1": "", "Two": "1"}
    assert (rows["Two"]["panel_id"], rows["Two"]["counted"]) == ("'@x", "1")
