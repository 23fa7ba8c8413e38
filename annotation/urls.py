from django.urls import include, path

from annotation.api import adjudication as adjudication_api
from annotation.api import agreement as agreement_api
from annotation.api import networks as networks_api
from annotation.api import steps as steps_api
from annotation.api import team as team_api
from annotation.views import adjudication, agreement, steps, team

collection_pages = [
    path("annotate/", steps.resume, name="resume"),
    path("step/<int:number>/", steps.step, name="step"),
    path("board/", steps.step, name="board"),
    path("assistance/", steps.correct_run, name="correct_run"),
    path("finishing/", steps.finish, name="finish"),
    path("agreement/", agreement.agreement, name="agreement"),
    path("disagreements/", agreement.disagreements, name="disagreements"),
    path("unblinding/", agreement.show_others, name="show_others"),
    path("adjudication/", adjudication.adjudication, name="adjudication"),
    path("adjudication/step/<int:number>/", steps.draft_step, name="draft_step"),
    path("adjudication/board/", steps.draft_step, name="draft_board"),
    path("adjudication/gold/", adjudication.freeze, name="freeze"),
]
project_pages = [
    path("team/", team.team, name="team"),
    path("assignments/<int:assignment_id>/withdraw/", team.withdraw, name="withdraw_assignment"),
    path("agreement/", agreement.project_agreement, name="project_agreement"),
    path("disagreements/", agreement.project_disagreements, name="project_disagreements"),
]
collection_api = [
    path("workbench/", steps_api.Workbench.as_view(), name="workbench"),
    path("decisions/", steps_api.Decisions.as_view(), name="decisions"),
    path("ranking/incidents/", steps_api.IncidentRanking.as_view(), name="incident_ranking"),
    path("ranking/pairs/", steps_api.PairRanking.as_view(), name="pair_ranking"),
    path("assistance/", steps_api.Assistance.as_view()),
    path("finishing/", steps_api.Finishing.as_view()),
    path("agreement/", agreement_api.Agreement.as_view()),
    path("disagreements/", agreement_api.Disagreements.as_view()),
    path("labels/", agreement_api.Labels.as_view(), name="labels"),
    path("unblinding/", networks_api.Unblinding.as_view()),
    path("networks/", networks_api.Networks.as_view()),
    path("adjudication/", adjudication_api.Adjudication.as_view()),
    path(
        "adjudication/workbench/", adjudication_api.DraftWorkbench.as_view(), name="draft_workbench"
    ),
    path(
        "adjudication/decisions/", adjudication_api.DraftDecisions.as_view(), name="draft_decisions"
    ),
    path("adjudication/gold/", adjudication_api.Gold.as_view()),
]
project_api = [
    path("assignments/", team_api.Assignments.as_view()),
    path("assignments/<int:assignment_id>/", team_api.OneAssignment.as_view()),
    path("progress/", team_api.Progress.as_view()),
    path("agreement/", agreement_api.ProjectAgreement.as_view()),
]

urlpatterns = [
    path("collections/<int:collection_id>/", include(collection_pages)),
    path("projects/<int:project_id>/", include(project_pages)),
    path("api/collections/<int:collection_id>/", include(collection_api)),
    path("api/projects/<int:project_id>/", include(project_api)),
]
