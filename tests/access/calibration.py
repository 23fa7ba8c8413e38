from tests.access import ANYONE, REVIEWERS

QUESTION = {"text": "What burned?", "accepted": "a mill", "passages": ["a#0"]}
PART = {
    "similarities": [1],
    "collection": "{collection_id}",
    "networks": ["{network_id}"],
    "storylines": ["{storyline_id}"],
}
SETTINGS = {"name": "Renamed", "consent": "Yes?", "seconds": 60, "readings_each": 1, "seed": 1}
SAVE = {"typed_at": 2, "find_attempts": 0, "seconds_away": 0, "{asked_id}": "mill"}

RULES = {
    "GET projects/{project_id}/studies/": REVIEWERS,
    "POST projects/{project_id}/studies/": (
        REVIEWERS,
        {"name": "x", "collections": ["{collection_id}"]},
    ),
    "GET studies/{study_id}/": REVIEWERS,
    "POST studies/{study_id}/": (
        REVIEWERS,
        {"action": "open"},
        {"action": "pilot"},
        {"action": "add", "id": "{second_id}"},
        {"action": "degrade", "targets": "50"},
        {"action": "settings", **SETTINGS},
    ),
    "POST studies/{study_id}/delete/": (REVIEWERS, {"confirmed": "on"}),
    "GET studies/{open_study_id}/participants/": REVIEWERS,
    "GET studies/{open_study_id}/grading/": REVIEWERS,
    "GET studies/{open_study_id}/results/": REVIEWERS,
    "GET study-parts/{part_id}/": REVIEWERS,
    "POST study-parts/{part_id}/change/": (
        REVIEWERS,
        {"remove": ""},
        {"network": "{network_id}"},
        {"storyline": "{storyline_id}"},
        {"remove_condition": "{condition_id}"},
        {"remove_question": "{question_id}"},
    ),
    "GET study-parts/{part_id}/questions/{question_id}/": REVIEWERS,
    "GET study-parts/{part_id}/conditions/{condition_id}/": REVIEWERS,
    "GET api/projects/{project_id}/studies/": REVIEWERS,
    "POST api/projects/{project_id}/studies/": (
        REVIEWERS,
        {"name": "x", "seed": 1, "collections": [PART]},
    ),
    "GET api/studies/{study_id}/": REVIEWERS,
    "PATCH api/studies/{study_id}/": (REVIEWERS, {"state": "open"}),
    "DELETE api/studies/{study_id}/": REVIEWERS,
    "GET api/studies/{open_study_id}/results/": REVIEWERS,
    "GET api/studies/{open_study_id}/answers/": REVIEWERS,
    "GET studies/{study_id}/delete/": REVIEWERS,
    "POST studies/{open_study_id}/participants/": (
        REVIEWERS,
        {"id": "{participant_id}", "reason": "Left"},
        {"id": "{participant_id}", "delete": ""},
    ),
    "POST studies/{open_study_id}/grading/": (
        REVIEWERS,
        {"question": "{asked_id}", "key": "barn", "verdict": "right"},
    ),
    "POST study-parts/{part_id}/": (REVIEWERS, QUESTION),
    "POST study-parts/{part_id}/questions/{question_id}/": (REVIEWERS, QUESTION),
    # A secret in the path is all that these ask for, except of a pilot.
    "GET study/{study_secret}/": ANYONE,
    "POST study/{study_secret}/?participant=p1": ANYONE,
    "GET reading/{participant_secret}/": ANYONE,
    "POST reading/{participant_secret}/": (ANYONE, {"start": "{reading_id}"}),
    "POST reading/{participant_secret}/{reading_id}/": (ANYONE, SAVE),
    "GET reading/{pilot_secret}/": REVIEWERS,
    "POST reading/{pilot_secret}/": (REVIEWERS, {"practice": "41"}),
}
