from django.urls import path

from annotation import api, views

urlpatterns = [
    path("collections/<int:collection_id>/step/<int:number>/", views.step, name="step"),
    path("collections/<int:collection_id>/agreement/", views.agreement, name="agreement"),
    path(
        "api/collections/<int:collection_id>/workbench/", api.Workbench.as_view(), name="workbench"
    ),
    path(
        "api/collections/<int:collection_id>/decisions/", api.Decisions.as_view(), name="decisions"
    ),
    path("api/collections/<int:collection_id>/agreement/", api.Agreement.as_view()),
    path("api/collections/<int:collection_id>/networks/", api.Networks.as_view()),
    path("api/networks/<int:network_id>/incidents/", api.Incidents.as_view()),
]
