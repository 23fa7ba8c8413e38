from django.contrib.auth.views import LogoutView
from django.urls import include, path

from workspace.api import accounts as accounts_api
from workspace.api import collections as collections_api
from workspace.api import jobs as jobs_api
from workspace.api import people as people_api
from workspace.api import projects as projects_api
from workspace.views import accounts, collections, jobs, links, people, projects

project_pages = [
    path("", projects.project, name="project"),
    path("settings/", projects.project_settings, name="project_settings"),
    path("delete/", projects.delete_project, name="delete_project"),
    path("people/", people.people, name="people"),
    path("people/<int:member_id>/", people.change_member, name="change_member"),
    path("people/<int:member_id>/password-reset/", people.start_reset, name="start_reset"),
    path(
        "invitations/<int:invitation_id>/withdraw/",
        people.withdraw_invitation,
        name="withdraw_invitation",
    ),
]
collection_pages = [
    path("articles/", collections.articles, name="articles"),
    path("articles/<int:document_id>/", collections.article, name="article"),
    path("delete/", collections.delete_collection, name="delete_collection"),
]
project_api = [
    path("", projects_api.OneProject.as_view()),
    path("members/", people_api.Members.as_view()),
    path("members/<int:member_id>/", people_api.OneMember.as_view()),
    path("members/<int:member_id>/password-reset/", people_api.PasswordReset.as_view()),
    path("invitations/", people_api.Invitations.as_view()),
    path("invitations/<int:invitation_id>/", people_api.OneInvitation.as_view()),
    path("collections/", collections_api.Collections.as_view()),
    path("jobs/", jobs_api.Jobs.as_view()),
]

urlpatterns = [
    path("", projects.project_list, name="projects"),
    path("sign-in/", accounts.SignInView.as_view(), name="sign_in"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("join/<slug:secret>/", links.join, name="join"),
    path("reset/<slug:secret>/", links.reset_password, name="reset_password"),
    path("account/", accounts.account, name="account"),
    path("account/password/", accounts.ChangePasswordView.as_view(), name="change_password"),
    path("account/tokens/<int:token_id>/revoke/", accounts.revoke_token, name="revoke_token"),
    path("projects/new/", projects.new_project, name="new_project"),
    path("projects/<int:project_id>/", include(project_pages)),
    path("collections/<int:collection_id>/", include(collection_pages)),
    path("jobs/<int:job_id>/", jobs.job, name="job"),
    path("jobs/<int:job_id>/cancel/", jobs.cancel, name="cancel_job"),
    path("api/keys/", accounts_api.Keys.as_view(), name="keys"),
    path("api/tokens/", accounts_api.Tokens.as_view()),
    path("api/tokens/<int:token_id>/", accounts_api.OneToken.as_view()),
    path("api/projects/", projects_api.Projects.as_view()),
    path("api/projects/<int:project_id>/", include(project_api)),
    path("api/collections/<int:collection_id>/", collections_api.OneCollection.as_view()),
    path("api/collections/<int:collection_id>/documents/", collections_api.Documents.as_view()),
    path("api/jobs/<int:job_id>/", jobs_api.OneJob.as_view()),
    path("api/jobs/<int:job_id>/cancel/", jobs_api.CancelJob.as_view()),
]
