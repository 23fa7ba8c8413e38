from calibration.designs import build_study
from tests.access import REVIEWERS
from tests.examples import STUDY_QUESTIONS

RULES = {
    "GET projects/{project_id}/studies/": REVIEWERS,
    "POST projects/{project_id}/studies/": REVIEWERS,
    "GET studies/{study_id}/": REVIEWERS,
    "POST studies/{study_id}/": (REVIEWERS, {"action": "open"}),
    "POST studies/{study_id}/delete/": (REVIEWERS, {"confirmed": "on"}),
    "GET studies/{study_id}/participants/": REVIEWERS,
    "GET studies/{study_id}/grading/": REVIEWERS,
    "GET studies/{study_id}/results/": REVIEWERS,
    "GET study-parts/{part_id}/": REVIEWERS,
    "POST study-parts/{part_id}/change/": (REVIEWERS, {"remove": ""}),
    "GET study-parts/{part_id}/questions/{question_id}/": REVIEWERS,
    "GET study-parts/{part_id}/conditions/{condition_id}/": REVIEWERS,
    "GET api/projects/{project_id}/studies/": REVIEWERS,
    "POST api/projects/{project_id}/studies/": (REVIEWERS, {"name": "x", "collections": []}),
    "GET api/studies/{study_id}/": REVIEWERS,
    "PATCH api/studies/{study_id}/": (REVIEWERS, {"state": "open"}),
    "DELETE api/studies/{study_id}/": REVIEWERS,
    "GET api/studies/{study_id}/results/": REVIEWERS,
    "GET api/studies/{study_id}/answers/": REVIEWERS,
}


def ids(owner, collection, finish):
    design = {"collection": collection.pk, "questions": STUDY_QUESTIONS, "similarities": [1]}
    part = build_study(member=owner, name="Study", collections=[design]).parts.get()
    return {
        "study_id": part.study_id,
        "part_id": part.pk,
        "question_id": part.questions.first().pk,
        "condition_id": part.conditions.last().pk,
    }
