from django.urls import include, path

from annotation import api, views

collection_pages = [
    path("step/<int:number>/", views.step, name="step"),
    path("agreement/", views.agreement, name="agreement"),
    path("unblinding/", views.show_others, name="show_others"),
]
collection_api = [
    path("workbench/", api.Workbench.as_view(), name="workbench"),
    path("decisions/", api.Decisions.as_view(), name="decisions"),
    path("agreement/", api.Agreement.as_view()),
    path("unblinding/", api.Unblinding.as_view()),
    path("networks/", api.Networks.as_view()),
]

urlpatterns = [
    path("collections/<int:collection_id>/", include(collection_pages)),
    path("api/collections/<int:collection_id>/", include(collection_api)),
    path("api/networks/<int:network_id>/incidents/", api.Incidents.as_view()),
]
