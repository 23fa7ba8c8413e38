from django.urls import path

from calibration import api
from calibration.views import design, outcomes, questions, taking

PART = "study-parts/<int:part_id>"

urlpatterns = [
    path("projects/<int:project_id>/studies/", design.all_studies, name="studies"),
    path("studies/<int:study_id>/", design.study, name="study"),
    path("studies/<int:study_id>/delete/", design.delete, name="delete_study"),
    path("studies/<int:study_id>/participants/", outcomes.people, name="study_people"),
    path("studies/<int:study_id>/grading/", outcomes.queue, name="study_grading"),
    path("studies/<int:study_id>/results/", outcomes.results, name="study_results"),
    path(f"{PART}/", questions.questions, name="study_part"),
    path(f"{PART}/change/", design.change_part, name="change_part"),
    path(f"{PART}/questions/<int:question_id>/", questions.questions, name="study_question"),
    path(f"{PART}/conditions/<int:condition_id>/", design.preview, name="study_preview"),
    path("study/<slug:secret>/", taking.join, name="join_study"),
    path("reading/<slug:secret>/", taking.take, name="take_study"),
    path("reading/<slug:secret>/<int:number>/", taking.save, name="save_reading"),
    path("api/projects/<int:project_id>/studies/", api.Studies.as_view()),
    path("api/studies/<int:study_id>/", api.OneStudy.as_view()),
    path("api/studies/<int:study_id>/results/", api.StudyResults.as_view()),
    path("api/studies/<int:study_id>/answers/", api.StudyAnswers.as_view(), name="study_answers"),
]
